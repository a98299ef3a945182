#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {

// Does to a world what careless users might. The same seed gives the same commands to twin worlds.
class RandomCommands {
 public:
  explicit RandomCommands(std::uint64_t seed) : random_(seed) {}

  void apply_one(Lab& lab) {
    try {
      const std::uint32_t choice = random_.below(20);
      if (choice < 7 && lab.objects().size() < 24) {
        lab.add(choice < 5 ? body(lab) : shape(lab));
      } else if (choice == 7) {
        change_settings(lab);
      } else if (choice == 8) {
        lab.set_intact(lab.crossing(place(lab), place(lab)), false);
      } else if (!lab.objects().empty()) {
        meddle(lab, choice);
      }
    } catch (const Refusal&) {
      // Such as a body too large for shrunken bounds.
    }
  }

  // Something that the toolbar might make, always in much the same place.
  Definition everyday_thing() {
    const Vec2 at{random_.between(-0.6, 0.6), random_.between(0.7, 1.7)};
    const Vec2 half{random_.between(0.6, 1.6), random_.between(-0.6, 0.6)};
    const double size = random_.between(0.25, 0.7);
    return one_of<Definition>(
        {Rope{at - half, at + half, {}, RopePins::both}, Rope{at + half, at - half, {}, RopePins::both},
         Rope{at - half, at + half, {}, one_of({RopePins::start, RopePins::none})},
         Cloth{at + Vec2{-half.x, 1},
               at + Vec2{half.x, -0.4},
               {},
               {},
               one_of({ClothPins::corners, ClothPins::edge})},
         SoftBody{at, SoftShape::blob, size}, SoftBody{at, SoftShape::box, size, {2 * size, 0.7}},
         Ball{at, size - 0.15}, Ball{.at = at, .radius = size - 0.15, .pinned = random_.below(2) == 0},
         one_of<Definition>({Circle{at, size - 0.15}, Box{at, {2 * size, 0.4}, random_.between(0, 180)}})});
  }

  std::uint32_t below(std::uint32_t bound) { return random_.below(bound); }

 private:
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(static_cast<std::uint32_t>(choices.size()))];
  }
  Vec2 within(double most) { return {random_.between(-most, most), random_.between(-most, most)}; }
  Vec2 place(const Lab& lab) {
    const Rect& bounds = lab.settings().bounds;
    return {random_.between(bounds.min.x, bounds.max.x), random_.between(bounds.min.y, bounds.max.y)};
  }
  ObjectId object(const Lab& lab) {
    return std::next(lab.objects().begin(), random_.below(static_cast<std::uint32_t>(lab.objects().size())))
        ->first;
  }
  PointRef point(const Lab& lab) {
    const ObjectId id = object(lab);
    return {id, lab.engine().has_body(id) ? random_.below(lab.last(id) + 1) : 0};
  }

  Definition body(const Lab& lab) {
    const Vec2 at = place(lab);
    const Vec2 to = lab.settings().bounds.clamp(at + within(one_of({0.0, 1.0, 3.0, 3.0})));
    const Vec2 velocity = within(one_of({0.0, 5.0, 5.0, 150.0}));
    const auto mass = one_of<std::optional<double>>({{}, {}, {}, 0.05, 50.0});
    const double size = random_.between(0.05, 0.7);
    switch (random_.below(5)) {
      case 0:
        return Rope{at, to, {}, one_of({RopePins::start, RopePins::both, RopePins::none}), mass};
      case 1:
        return Cloth{at,         to,  {}, {}, one_of({ClothPins::corners, ClothPins::edge, ClothPins::none}),
                     size > 0.3, mass};
      case 2:
        return SoftBody{at, one_of({SoftShape::blob, SoftShape::box}), size, {2 * size, 0.7}, velocity, mass};
      default:
        return Ball{at, size / 2, velocity, mass, one_of({0.0, 0.4, 1.0}), one_of({0.0, 0.5, 10.0})};
    }
  }

  Definition shape(const Lab& lab) {
    const Vec2 at = place(lab);
    const double size = random_.between(0.02, 1);
    return one_of<Definition>(
        {Circle{at, size}, Box{at, {size, 1}, random_.between(0, 180)}, Ramp{at, at + within(3), size / 10}});
  }

  void change_settings(Lab& lab) {
    lab.configure({.gravity = one_of({9.81, 9.81, 0.0, -20.0, 100.0}),
                   .wind = one_of({0.0, 0.0, 0.0, 100.0}),
                   .gust = one_of({0.0, 0.0, 0.0, 36.0}),
                   .damping = one_of({0.995, 0.995, 1.0, 0.0}),
                   .substeps = one_of({1, 4, 32, 32, 64}),
                   .iterations = one_of({1, 1, 1, 1, 15}),
                   .stiffness = one_of({1.0, 1.0, 0.1}),
                   .tear_ratio = one_of({2.0, 0.0, 1.01}),
                   .bounds = one_of<Rect>({{{-8, 0}, {8, 9}}, {{-4, 0}, {4, 6}}, {{-3, 1}, {3, 5}}}),
                   .friction = one_of({0.0, 0.5, 10.0}),
                   .sleep = one_of({true, true, false})});
  }

  void meddle(Lab& lab, std::uint32_t choice) {
    const GrabId grab = 1 + random_.below(2);
    const PointRef picked = point(lab);
    if (choice < 11) {
      lab.remove(picked.id);
    } else if (choice < 13) {
      lab.add(Link{picked, point(lab), one_of({LinkType::rod, LinkType::string, LinkType::spring}),
                   one_of({10.0, 1e3, 1e7}), one_of<std::optional<double>>({{}, {}, {}, 0.0, 1.0}),
                   one_of<std::optional<double>>({{}, 100.0})});
    } else if (choice < 14) {
      lab.set_pinned(picked, random_.below(2) == 0);
    } else if (choice < 18) {
      if (!lab.has_grab(grab)) lab.grab(grab, picked);
      lab.drag(grab, place(lab) + within(2), choice == 17);
    } else {
      lab.release(grab);
    }
  }

  Random random_;
};

}  // namespace weft::world
