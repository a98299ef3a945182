// Particle-Simulator files and bare lists of PData, rewritten as scenes. The scene's reader checks the
// values.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "commands/particles/particles.hpp"
#include "commands/particles/pdata.hpp"
#include "core/limits/particles.hpp"

namespace weft::commands {
namespace {

constexpr double kStandardGravity = 9.80665;
constexpr std::array<const char*, 3> kOwnForceFields{"fx", "fy", "fz"};
// A warning quotes no more names than this.
constexpr std::size_t kNamesQuoted = 12;

// Gathers what is lost, so that each kind of loss gives one warning however often it occurs.
class Losses {
 public:
  void add(std::string_view loss, std::string_view name) { names_[loss].emplace(name); }

  void report(std::vector<std::string>& warnings) const {
    for (const auto& [loss, names] : names_) {
      std::vector<std::string> shown;
      for (const std::string& name : names) {
        if (shown.size() < kNamesQuoted) shown.push_back(in_quotes(name));
      }
      warnings.push_back(
          fmt::format("{}: {}{}", loss, fmt::join(shown, ", "), names.size() > shown.size() ? ", ..." : ""));
    }
  }

 private:
  std::map<std::string_view, std::set<std::string>> names_;
};

// Files may put a boolean or a number in quotes.
bool member_is(const Json& object, const char* key, const Json& value) {
  return object.contains(key) && (object[key] == value || object[key] == dump_json(value));
}

bool has_formula(const Json& particle, const char* key) {
  if (!particle.contains(key) || member_is(particle, key, 0)) return false;
  const Json& value = particle[key];
  return value.is_string() ? !value.get_ref<const std::string&>().empty() : !value.is_null();
}

bool is_pdata_field(const std::string& key) {
  static const Kind pdata = pdata_kind();
  return key == "id" || key == "color" || std::ranges::count(pdata.fields.fields(), key, &AnyField::name) > 0;
}

Json pdata_object(const Json& particle, Losses& losses) {
  if (particle.contains("t") && !member_is(particle, "t", 0)) {
    losses.add("particles begin again from their start, without their saved time", "t");
  }
  for (const char* key : {"trailWidth", "trailLength"}) {
    if (particle.contains(key)) losses.add("all trails are drawn alike, without", key);
  }
  if (member_is(particle, "isMassless", true)) {
    for (const char* key : kOwnForceFields) {
      if (has_formula(particle, key))
        losses.add("a massless particle keeps its start velocity, and does not follow", key);
    }
  }
  Json object = {{"kind", "particle"}};
  for (const auto& [key, value] : particle.items()) {
    if (key != "trail_three") object[key] = value;
  }
  return object;
}

// Keeps what acts in Particle-Simulator and is known here.
Json acting_part(const Json& particle, Losses& losses) {
  Json kept = Json::object();
  for (const auto& [key, value] : particle.items()) {
    if (!is_pdata_field(key)) {
      losses.add("unknown fields of particles were left out", key);
    } else if (std::ranges::count(kOwnForceFields, key) > 0 && !member_is(particle, "isMassless", true)) {
      if (has_formula(particle, key.c_str())) {
        losses.add("formulas that Particle-Simulator does not apply to a particle with mass were left out",
                   key);
      }
    } else if (!value.is_null()) {
      kept[key] = value;
    }
  }
  return kept;
}

void check_particle_list(const Json& list, const Place& place) {
  if (!list.is_array()) place.reject(list, "a list of PData objects");
  if (list.size() > limits::kMaxFormulaParticles) {
    refuse(ErrorCode::over_limit, "the file has {} formula particles; the limit is {}", list.size(),
           limits::kMaxFormulaParticles);
  }
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (!list[index].is_object()) place[index].reject(list[index], "a PData object");
  }
}

void import_simulator_settings(const Json& given, Json& scene, Losses& losses) {
  const Place place = Place::file() / "settings";
  if (!given.is_object()) place.reject(given, "an object");
  for (const auto& [key, value] : given.items()) {
    if (key == "gravity") {
      scene["settings"]["gravity_enabled"] = types::boolean().read(value, place / key);
    } else if (key == "collisibleGround") {
      scene["settings"]["particle_ground"] = types::boolean().read(value, place / key);
    } else if (key == "friction") {
      scene["settings"]["particle_friction"] = types::number(limits::kFriction).read(value, place / key);
    } else if (key != "timeScale") {
      losses.add("settings that Weft lacks were left out", key);
    } else if (!member_is(given, "timeScale", 1)) {
      losses.add("the scene plays in real time, whatever its setting", key);
    }
  }
}

void import_simulator_file(const Json& file, Json& scene, Losses& losses) {
  scene["settings"] = {{"gravity", kStandardGravity}, {"particle_up", "z"}, {"particle_integrator", "rk4"}};
  scene["view"] = {{"camera", "orbit"}};
  for (const auto& [key, value] : file.items()) {
    if (key == "settings") {
      import_simulator_settings(value, scene, losses);
    } else if (key == "version") {
      if (value != "1.0" && value != "1.1" && value != 1 && value != 1.1) {
        losses.add("the file was read as version 1.1, though it says",
                   value.is_string() ? value.get<std::string>() : excerpt(value));
      }
    } else if (key != "particulas" && key != "timestamp") {
      losses.add("unknown parts of the file were left out", key);
    }
  }
  check_particle_list(file["particulas"], Place::file() / "particulas");
  for (const Json& particle : file["particulas"]) {
    scene["objects"].push_back(pdata_object(acting_part(particle, losses), losses));
  }
}

}  // namespace

std::optional<Json> import_particle_scene(const Json& file, std::vector<std::string>& warnings) {
  Json scene = {
      {"format", "weft-scene"}, {"version", 1}, {"settings", Json::object()}, {"objects", Json::array()}};
  Losses losses;
  if (file.is_array()) {
    check_particle_list(file, Place::file() / "objects");
    for (const Json& particle : file) scene["objects"].push_back(pdata_object(particle, losses));
  } else if (file.is_object() && file.contains("particulas") && !file.contains("format") &&
             !file.contains("objects")) {
    import_simulator_file(file, scene, losses);
  } else {
    return std::nullopt;
  }
  losses.report(warnings);
  return scene;
}

}  // namespace weft::commands
