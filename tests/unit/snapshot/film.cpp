#include "snapshot/film.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace weft::testing {
namespace {

using nlohmann::json;

json emitters_json(const snapshot::Picture& picture) {
  json emitters = json::array();
  for (const snapshot::EmitterPicture& emitter : picture.emitters) {
    json& particles = emitters.emplace_back(json::array());
    for (std::size_t i = 0; i < emitter.x.size(); ++i) {
      particles.push_back({emitter.x[i], emitter.y[i], emitter.age_ticks(i)});
    }
  }
  return emitters;
}

json volcanoes_json(const snapshot::Picture& picture) {
  json volcanoes = json::array();
  for (const snapshot::VolcanoPicture& volcano : picture.volcanoes) {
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

json particles_json(const snapshot::Picture& picture) {
  json particles = json::array();
  for (const snapshot::ParticlePicture& particle : picture.particles) {
    const world::Trail& trail = *particle.trail;
    const json ends =
        trail.size() == 0 ? json::array() : json{trail[0], trail[trail.size() / 2], trail[trail.size() - 1]};
    particles.push_back(
        {{"position", particle.position}, {"trail_length", trail.size()}, {"trail_samples", ends}});
  }
  return particles;
}

json truth_of(const snapshot::Picture& picture) {
  const Rect& bounds = picture.space.bounds;
  json truth{{"tick", picture.tick},
             {"epoch", picture.epoch},
             {"time_ms", static_cast<double>(picture.time_us) / 1000},
             {"paused", picture.paused},
             {"bounds", {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}},
             {"emitters", emitters_json(picture)},
             {"volcanoes", volcanoes_json(picture)},
             {"particles", particles_json(picture)},
             {"points", json::array()},
             {"cursors", json::array()},
             {"grabs", json::array()}};
  for (const Vec2f point : picture.points) truth["points"].push_back({point.x, point.y});
  for (const snapshot::Cursor& cursor : picture.cursors) {
    truth["cursors"].push_back({{"person", cursor.person}, {"x", cursor.at.x}, {"y", cursor.at.y}});
  }
  for (const snapshot::GrabPicture& grab : picture.grabs) {
    truth["grabs"].push_back(
        {{"grab", grab.id}, {"person", grab.person}, {"id", grab.point.id}, {"point", grab.point.index}});
  }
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

Film::Film() {
  picture.epoch = 1;
  picture.step_us = 250;
  picture.space = {{{-8, 0}, {8, 9}}, 16.0 / 4096};
}

void Film::put(ObjectId id, const world::Object& object, snapshot::Looks looks, json decoded) {
  Actor actor{.decoded = std::move(decoded), .points = std::vector<Vec2f>(looks.points)};
  for (const std::uint32_t index : snapshot::link_order(looks.links))
    actor.links.push_back(looks.links[index]);
  looks.links = actor.links;
  actor.description = snapshot::describe(object, looks);
  actor.decoded.update({{"id", id}, {"kind", world::kind_name(object.definition)}, {"color", object.color}});
  actor.body = {.id = id, .count = looks.points, .fineness = looks.fineness};
  actors_.insert_or_assign(id, std::move(actor));
  mark(id, {});
  picture.catalog = nullptr;
}

void Film::remove(ObjectId id) {
  actors_.erase(id);
  picture.catalog = nullptr;
}

void Film::mark(ObjectId id, snapshot::Marks marks) {
  body(id).marks = std::make_shared<const snapshot::Marks>(std::move(marks));
}

void Film::shoot(Tick ticks_later) {
  picture.tick += ticks_later;
  picture.time_us += 16'700;
  gather();
  json line{{"frame", to_hex(encoder_.encode(picture))}, {"world", truth_of(picture)}};
  line["keyframe"] = to_hex(encoder_.keyframe(picture));
  line["world"]["objects"] = objects();
  lines_ += line.dump() + "\n";
}

void Film::gather() {
  snapshot::Catalog catalog;
  picture.bodies.clear();
  picture.points.clear();
  for (const auto& [id, actor] : actors_) {
    catalog.push_back({id, actor.description});
    if (actor.body.count > 0) picture.bodies.push_back(actor.body);
    picture.points.insert(picture.points.end(), actor.points.begin(), actor.points.end());
  }
  if (!picture.catalog) picture.catalog = std::make_shared<const snapshot::Catalog>(std::move(catalog));
}

json Film::objects() const {
  json objects = json::array();
  for (const auto& [id, actor] : actors_) {
    json& object = objects.emplace_back(actor.decoded);
    if (actor.body.count == 0) continue;
    object.update({{"count", actor.body.count},
                   {"pins", actor.body.marks->pinned},
                   {"links", json::array()},
                   {"intact", json::array()}});
    if (!actor.body.marks->erased.empty()) object["erased"] = actor.body.marks->erased;
    for (std::uint32_t i = 0; i < actor.links.size(); ++i) {
      object["links"].insert(object["links"].end(), {std::min(actor.links[i].a, actor.links[i].b),
                                                     std::max(actor.links[i].a, actor.links[i].b)});
      object["intact"].push_back(std::ranges::binary_search(actor.body.marks->torn, i) ? 0 : 1);
    }
  }
  return objects;
}

}  // namespace weft::testing
