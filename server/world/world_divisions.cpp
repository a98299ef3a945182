// Dividing a World's soft bodies, and making them whole again. A body keeps its id, and lists its cuts in its
// own frame.

#include <algorithm>

#include "core/archive.hpp"
#include "physics/geometry.hpp"
#include "physics/queries.hpp"
#include "physics/state/disjoint_sets.hpp"
#include "world/soft/blade.hpp"
#include "world/soft/mesh.hpp"
#include "world/world.hpp"

namespace weft::world {
namespace {

using ChordFinder = std::function<std::vector<Chord>(const Ring& ring)>;

const SoftBody* soft_body_in(const World& world, ObjectId id) {
  return std::get_if<SoftBody>(&world.object(id).definition);
}

// Whether a piece of the mesh would be in parts without these links, and those that are torn already.
bool falls_apart(const physics::Engine& engine, ObjectId id, const SoftMesh& mesh,
                 std::span<const LinkRef> going = {}) {
  std::vector<physics::LinkState> links = engine.links(id);
  for (const LinkRef link : going) links[link.index].intact = false;
  physics::DisjointSets parts(mesh.points().size());
  for (const physics::LinkState& link : links) {
    if (link.intact) parts.join(link.a, link.b);
  }
  for (std::size_t piece = 0; piece < mesh.outlines().size(); ++piece) {
    const SoftMesh::Indices points = mesh.points_of(piece);
    const auto is_erased = [&](std::uint32_t point) { return engine.erased(PointRef{id, point}); };
    const auto is_apart = [&](std::uint32_t point) { return parts.find(point) != parts.find(points[0]); };
    if (!std::ranges::all_of(points, is_erased) && std::ranges::any_of(points, is_apart)) return true;
  }
  return false;
}

// To a micrometre, so that it reads well, and so that one long stroke and many short ones give the same.
Vec2 rounded(Vec2 place) {
  constexpr double kStepsAMetre = 1e6;
  return {std::round(place.x * kStepsAMetre) / kStepsAMetre + 0.0,
          std::round(place.y * kStepsAMetre) / kStepsAMetre + 0.0};
}

// Adds nothing for a body that Weft 1.0 has cut apart link by link, which goes on tearing so.
void add_division(const World& world, ObjectId id, const ChordFinder& find,
                  std::vector<Division>& divisions) {
  const SoftBody* body = soft_body_in(world, id);
  if (body == nullptr) return;
  const physics::Engine& engine = world.engine();
  const SoftMesh before = body->mesh();
  if (falls_apart(engine, id, before)) return;
  const std::vector<Vec2> places = engine.places(id);
  SoftMesh after = before;
  Division division{id};
  std::set<LinkRef> links;
  for (std::size_t piece = 0; piece < before.outlines().size(); ++piece) {
    if (engine.erased(PointRef{id, before.outlines()[piece][0]})) continue;
    const Ring now = before.ring(piece, places);
    const Ring rest = before.ring(piece);
    for (const Chord& chord : find(now)) {
      const Ring cut{rounded(chord.from.on(rest)), rounded(chord.to.on(rest))};
      if (!after.cut(cut[0], cut[1])) continue;
      division.cuts.push_back(cut);
      // Past its ends, for the links of the outline.
      const Vec2 beyond = (chord.to.on(now) - chord.from.on(now)) * 1e-3;
      for (const LinkRef link :
           physics::links_crossing(engine, chord.from.on(now) - beyond, chord.to.on(now) + beyond)) {
        if (link.id == id) links.insert(link);
      }
    }
  }
  for (const LinkRef link : links) division.links.push_back({engine.link(link).a, engine.link(link).b});
  if (!division.cuts.empty()) divisions.push_back(std::move(division));
}

}  // namespace

std::vector<Division> World::divisions(std::span<const Vec2> path) const {
  const Rect area =
      physics::grown(physics::spanning(path[path.size() - 2], path.back()), SoftBody::kPointRadius);
  std::vector<Division> found;
  for (const ObjectId id : physics::overlapping(engine_, area))
    add_division(
        *this, id, [&](const Ring& ring) { return sliced_chords(ring, path); }, found);
  return found;
}

std::vector<Division> World::bites(Vec2 at, double radius) const {
  std::vector<Division> divisions;
  for (const ObjectId id : physics::overlapping(engine_, physics::around(at, radius))) {
    const std::size_t before = divisions.size();
    for (const auto find : {bitten_chords, cleaving_chords}) {
      if (divisions.size() == before)
        add_division(
            *this, id, [&](const Ring& ring) { return find(ring, at, radius); }, divisions);
    }
  }
  return divisions;
}

std::vector<Division> World::clean_up(Cut& cut, std::span<const Vec2> blade, bool may_nick) const {
  std::map<ObjectId, std::vector<LinkRef>> by_body;
  for (const LinkRef link : cut.links) {
    if (soft_body_in(*this, link.id) != nullptr) by_body[link.id].push_back(link);
  }
  std::vector<Division> divisions;
  std::set<ObjectId> taken;
  for (const auto& [id, links] : by_body) {
    const SoftMesh mesh = soft_body_in(*this, id)->mesh();
    if (falls_apart(engine_, id, mesh) || (may_nick && !falls_apart(engine_, id, mesh, links))) continue;
    taken.insert(id);
    if (!may_nick) continue;
    const physics::LinkState link = engine_.link(links.front());
    const Vec2 a = engine_.position({id, link.a});
    const Vec2 b = engine_.position({id, link.b});
    const Vec2 across = perpendicular(b - a) * 1e-3;
    const Vec2 from = blade.empty() ? (a + b) / 2 - across : blade.front();
    const Vec2 to = blade.empty() ? (a + b) / 2 + across : blade.back();
    add_division(
        *this, id, [&](const Ring& ring) { return reached_chords(ring, from, to); }, divisions);
  }
  std::erase_if(cut.links, [&](LinkRef link) { return taken.contains(link.id); });
  std::erase_if(cut.places, [&](const physics::CutPlace& place) { return taken.contains(place.link.id); });
  return divisions;
}

void World::divide(std::span<const Division> divisions) {
  std::map<ObjectId, Object> divided;
  Budget budget = budget_;
  for (const Division& division : divisions) {
    Object after = object(division.id);
    auto* body = std::get_if<SoftBody>(&after.definition);
    if (body == nullptr) refuse(ErrorCode::not_found, "object {} is not a soft body", division.id);
    body->cuts.insert(body->cuts.end(), division.cuts.begin(), division.cuts.end());
    after = complete(after);
    budget.remove(object(division.id));
    budget.add(after);
    Reader::require(divided.emplace(division.id, std::move(after)).second, "a body is cut twice");
  }
  budget.check(settings_);
  budget.reserve_growth(budget_);
  for (auto& [id, after] : divided) apply_change(id, std::move(after));
}

// Each keeps the cuts that it had in `start` too.
void World::mend_divisions(const World& start) {
  std::vector<ObjectId> ids;
  for (const auto& [id, object] : objects_) {
    if (soft_body_in(*this, id) != nullptr) ids.push_back(id);
  }
  for (const ObjectId id : ids) {
    const SoftBody* first = start.objects_.contains(id) ? soft_body_in(start, id) : nullptr;
    const std::vector<Ring> first_cuts = first != nullptr ? first->cuts : std::vector<Ring>{};
    Object after = objects_.at(id);
    std::vector<Ring>& cuts = std::get<SoftBody>(after.definition).cuts;
    cuts.erase(std::ranges::mismatch(cuts, first_cuts).in1, cuts.end());
    if (after != objects_.at(id)) apply_change(id, std::move(after));
  }
}

}  // namespace weft::world
