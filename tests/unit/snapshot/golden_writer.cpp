#include "snapshot/golden_writer.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace weft::testing {
namespace {

using nlohmann::json;

json emitters_json(const snapshot::Snapshot& snapshot) {
  json emitters = json::array();
  for (const snapshot::EmitterSnapshot& emitter : snapshot.emitters) {
    json& particles = emitters.emplace_back(json::array());
    for (std::size_t i = 0; i < emitter.x.size(); ++i) {
      particles.push_back({emitter.x[i], emitter.y[i], emitter.age_ticks(i)});
    }
  }
  return emitters;
}

json volcanoes_json(const snapshot::Snapshot& snapshot) {
  json volcanoes = json::array();
  for (const snapshot::VolcanoSnapshot& volcano : snapshot.volcanoes) {
    json lava = json::array();
    for (const world::Lava& grain : volcano.lava)
      lava.push_back({grain.position.x, grain.position.y, grain.cooled});
    json ash = json::array();
    for (const world::Ash& grain : volcano.ash) {
      ash.push_back({grain.position.x, grain.position.y, grain.age_ticks, grain.lifetime_ticks});
    }
    volcanoes.push_back(
        {{"pressure", volcano.pressure}, {"erupting", volcano.erupting}, {"lava", lava}, {"ash", ash}});
  }
  return volcanoes;
}

json particles_json(const snapshot::Snapshot& snapshot) {
  json particles = json::array();
  for (const snapshot::ParticleSnapshot& particle : snapshot.particles) {
    const world::Trail& trail = *particle.trail;
    const json ends =
        trail.size() == 0 ? json::array() : json{trail[0], trail[trail.size() / 2], trail[trail.size() - 1]};
    particles.push_back(
        {{"position", particle.position}, {"trail_length", trail.size()}, {"trail_samples", ends}});
  }
  return particles;
}

json pool_json(const snapshot::PoolSnapshot& pool) {
  json tiles = json::array();
  for (const snapshot::WaterTile& tile : pool.grid->tiles) {
    tiles.push_back({{"key", tile.key},
                     {"fills", to_hex(Bytes(tile.fills.begin(), tile.fills.end()))},
                     {"velocity", {tile.velocity.x, tile.velocity.y}},
                     {"owner", tile.owner}});
  }
  json drops = json::array();
  for (const snapshot::WaterDrop& drop : pool.grid->drops)
    drops.push_back({drop.position.x, drop.position.y});
  return {{"id", pool.id}, {"particles", pool.grid->particles}, {"tiles", tiles}, {"drops", drops}};
}

json truth_of(const snapshot::Snapshot& snapshot) {
  const Rect& bounds = snapshot.space.bounds;
  json truth{{"tick", snapshot.tick},
             {"epoch", snapshot.epoch},
             {"time_ms", static_cast<double>(snapshot.time_us) / 1000},
             {"paused", snapshot.paused},
             {"bounds", {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}},
             {"emitters", emitters_json(snapshot)},
             {"volcanoes", volcanoes_json(snapshot)},
             {"particles", particles_json(snapshot)},
             {"points", json::array()},
             {"cursors", json::array()},
             {"grabs", json::array()}};
  for (const Vec2f point : snapshot.points) truth["points"].push_back({point.x, point.y});
  for (const snapshot::Cursor& cursor : snapshot.cursors) {
    truth["cursors"].push_back({{"person", cursor.person}, {"x", cursor.at.x}, {"y", cursor.at.y}});
  }
  for (const snapshot::GrabSnapshot& grab : snapshot.grabs) {
    truth["grabs"].push_back(
        {{"grab", grab.id}, {"person", grab.person}, {"id", grab.point.id}, {"point", grab.point.index}});
    if (const auto offset = grab.point.offset) truth["grabs"].back()["offset"] = {offset->x, offset->y};
  }
  for (const snapshot::PoseSnapshot& pose : snapshot.poses)
    truth["poses"].push_back(
        {{"id", pose.id}, {"centre", {pose.centre.x, pose.centre.y}}, {"radians", pose.angle}});
  for (const snapshot::PoseSnapshot& turn : snapshot.turns)
    truth["poses"].push_back({{"id", turn.id}, {"radians", turn.angle}});
  for (const snapshot::ReadingSnapshot& reading : snapshot.readings)
    truth["readings"].push_back({{"id", reading.id}, {"values", reading.values}});
  for (const snapshot::LoadSnapshot& load : snapshot.loads)
    truth["loads"].push_back({{"id", load.id}, {"force", load.force}, {"limit", load.limit}});
  for (const snapshot::PoolSnapshot& pool : snapshot.pools) truth["pools"].push_back(pool_json(pool));
  return truth;
}

}  // namespace

std::string to_hex(BytesView bytes) {
  const std::vector<std::uint8_t> numbers(bytes.begin(), bytes.end());
  return fmt::format("{:02x}", fmt::join(numbers, ""));
}

void expect_golden(const std::string& name, const std::string& lines) {
  const std::string path = "protocol/golden/" + name + ".jsonl";
  if (std::getenv("WEFT_UPDATE_GOLDEN") != nullptr) std::ofstream(path) << lines;
  std::ostringstream stored;
  stored << std::ifstream(path).rdbuf();
  EXPECT_TRUE(stored.str() == lines) << "the encoder no longer writes " << path;
}

GoldenWriter::GoldenWriter() {
  snapshot.epoch = 1;
  snapshot.step_us = 250;
  snapshot.space = {{{-8, 0}, {8, 9}}, 16.0 / 4096};
}

void GoldenWriter::put(ObjectId id, const world::Object& object, world::Appearance appearance, json decoded) {
  Item item{.decoded = std::move(decoded), .points = std::vector<Vec2f>(appearance.points)};
  for (const std::uint32_t index : snapshot::link_order(appearance.links))
    item.links.push_back(appearance.links[index]);
  appearance.links = item.links;
  item.description = snapshot::describe(object, appearance);
  item.decoded.update(
      {{"id", id}, {"kind", world::kind_of(object.definition).name}, {"color", object.color}});
  item.body = {.id = id, .count = appearance.points, .fineness = appearance.fineness};
  items_.insert_or_assign(id, std::move(item));
  mark(id, {});
  snapshot.catalog = nullptr;
}

void GoldenWriter::remove(ObjectId id) {
  items_.erase(id);
  snapshot.catalog = nullptr;
}

void GoldenWriter::mark(ObjectId id, snapshot::Marks marks) {
  body(id).marks = std::make_shared<const snapshot::Marks>(std::move(marks));
}

void GoldenWriter::write_frame(Tick ticks_later) {
  snapshot.tick += ticks_later;
  snapshot.time_us += 16'700;
  gather();
  json line{{"frame", to_hex(encoder_.encode(snapshot))}, {"world", truth_of(snapshot)}};
  line["keyframe"] = to_hex(encoder_.keyframe(snapshot));
  line["world"]["objects"] = objects();
  lines_ += line.dump() + "\n";
}

void GoldenWriter::gather() {
  snapshot::Catalog catalog;
  snapshot.bodies.clear();
  snapshot.points.clear();
  for (const auto& [id, item] : items_) {
    catalog.push_back({id, item.description});
    if (item.body.count > 0) snapshot.bodies.push_back(item.body);
    snapshot.points.insert(snapshot.points.end(), item.points.begin(), item.points.end());
  }
  if (!snapshot.catalog) snapshot.catalog = std::make_shared<const snapshot::Catalog>(std::move(catalog));
}

json GoldenWriter::objects() const {
  json objects = json::array();
  for (const auto& [id, item] : items_) {
    json& object = objects.emplace_back(item.decoded);
    if (item.body.count == 0) continue;
    object.update({{"count", item.body.count},
                   {"pins", item.body.marks->pinned},
                   {"links", json::array()},
                   {"intact", json::array()}});
    if (!item.body.marks->erased.empty()) object["erased"] = item.body.marks->erased;
    if (!item.body.marks->pieces.empty()) object["pieces"] = item.body.marks->pieces;
    for (const snapshot::CutMark& cut : item.body.marks->cuts)
      object["cuts"].push_back({cut.link, cut.along});
    for (std::uint32_t i = 0; i < item.links.size(); ++i) {
      object["links"].insert(object["links"].end(), {std::min(item.links[i].a, item.links[i].b),
                                                     std::max(item.links[i].a, item.links[i].b)});
      object["intact"].push_back(std::ranges::binary_search(item.body.marks->torn, i) ? 0 : 1);
    }
  }
  return objects;
}

}  // namespace weft::testing
