#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "physics/state/model.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {

inline std::vector<physics::ShapeDef> still_shapes_in(const Lab& lab) {
  std::vector<physics::ShapeDef> shapes;
  for (const auto& [id, object] : lab.objects()) {
    if (kind_of(object.definition).part != SolverPart::shape) continue;
    // What a moving shape crushes has nowhere to go.
    const physics::ShapeDef& shape = lab.engine().model().solids.shape(id);
    if (shape.velocity == Vec2{} && shape.spin == 0) shapes.push_back(shape);
  }
  return shapes;
}

// Does to a world what careless users might. The same seed gives the same commands to twin worlds.
class RandomCommands {
 public:
  explicit RandomCommands(std::uint64_t seed) : random_(seed) {}

  void apply_one(Lab& lab) {
    try {
      const std::uint32_t choice = random_.below(24);
      if (choice < 7 && lab.objects().size() < 24) {
        lab.add(choice < 5 ? body(lab) : shape(lab));
      } else if (choice == 7) {
        change_settings(lab);
      } else if (choice == 8) {
        tear(lab);
      } else if (!lab.objects().empty()) {
        meddle(lab, choice);
      }
    } catch (const Refusal&) {
      // Such as a body too large for shrunken bounds.
    }
  }

  // `apply_one` removes these objects, and drags and releases these hands.
  void apply_one_to_water(Lab& lab) {
    try {
      const Vec2 at = place(lab);
      const std::uint32_t choice = random_.below(8);
      if (choice < 3) {
        lab.add(Water{at, at + within(1.5), one_of({0.1, 0.15, 0.3}), one_of({10.0, 10.0, 2.0, 40.0}),
                      one_of({0.02, 0.0, 1.0})});
      } else if (choice == 3) {
        lab.add(Tap{at, within(one_of({0.0, 3.0, 20.0})), one_of({0.2, 1.0, 5.0})});
      } else if (choice == 4) {
        lab.add(Drain{at, random_.between(0.05, 0.6)});
      } else if (choice == 5) {
        lab.stir(1 + random_.below(2), at);
      } else {
        const Disc disc{at, random_.between(0.1, 1.5)};
        const std::vector<WaterPortion> taken = lab.water_within(disc);
        lab.erase_water(disc);
        lab.run(static_cast<int>(random_.below(4)));
        if (choice == 7) lab.add_water(taken);
      }
    } catch (const Refusal&) {
      // Such as a fill past the limit.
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
         rigid_body(at, size), rigid_body(at, size), Ball{.at = at, .radius = size - 0.15, .rolls = true},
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
    if (!lab.engine().has_body(id)) return {id};
    if (lab.engine().rigid(id) != nullptr) return {id, 0, within(0.05)};
    return {id, random_.below(lab.last(id) + 1)};
  }

  RigidBody rigid_body(Vec2 at, double size) {
    RigidBody body{.at = at,
                   .angle = random_.between(0, 360),
                   .size = {2 * size, one_of({0.04, 0.3, size})},
                   .radius = size / 2};
    body.shape = one_of({BodyShape::box, BodyShape::box, BodyShape::disc, BodyShape::capsule,
                         BodyShape::polygon, BodyShape::compound});
    if (body.shape == BodyShape::polygon)
      body.points = {{-size, -size / 3}, {size, -size / 3}, {size, size}, {0, size / 3}, {-size, size}};
    if (body.shape == BodyShape::compound)
      body.parts = {{.size = {2 * size, size / 4}},
                    {.at = {size, 0}, .shape = BodyShape::disc, .radius = size / 3}};
    return body;
  }

  // Plain, slack, elastic or bent.
  Rope rope(Rope plain) {
    const std::uint32_t sort = below(5);
    const double span = distance(plain.from, plain.to);
    if (sort == 1) plain.length = span * random_.between(1, 2.5);
    if (sort == 2) plain.k = random_.between(50, 2000);
    if (sort == 3)
      plain.path = {plain.from, {plain.from.x, plain.to.y}, plain.to, (plain.from + plain.to) / 2};
    return plain;
  }

  SoftBody soft_body(SoftBody body) {
    body.softness = one_of({0.0, 0.5, 0.5, 1.0});
    body.restitution = one_of({0.0, 0.3, 1.0});
    body.angle = random_.between(0, 360);
    constexpr int kCorners = 7;
    for (int i = 0; body.shape == SoftShape::polygon && i < kCorners; ++i) {
      body.points.push_back(exact::direction(exact::radians(360.0 * i / kCorners)) *
                            (body.radius * random_.between(0.3, 1)));
    }
    return body;
  }

  // Mostly through some object. Now and then it cuts a soft body link by link, as stored journals do.
  void tear(Lab& lab) {
    const ObjectId aim = lab.objects().empty() ? 0 : object(lab);
    const Vec2 through = lab.engine().has_body(aim) ? lab.centre(aim) + within(0.1) : place(lab);
    const Vec2 way = within(4);
    const std::array blade{through - way, through + way};
    const std::uint32_t how = random_.below(4);
    if (how > 0) lab.divide(how == 1 ? lab.bites(through, 0.3) : lab.divisions(blade));
    Cut cut = lab.crossing(blade[0], blade[1]);
    if (how > 0) lab.clean_up(cut, blade, false);
    lab.set_intact(cut, false);
  }

  Joint joint(const Lab& lab, const PointRef& picked) {
    const auto side = [](const PointRef& point) {
      return ObjectOrPoint{{point.id, point.index}, point.index > 0};
    };
    Joint made{.type = one_of({JointType::hinge, JointType::hinge, JointType::slider, JointType::weld,
                               JointType::pulley}),
               .a = side(picked)};
    if (made.type == JointType::pulley || random_.below(3) > 0) made.b = side(point(lab));
    if (made.type == JointType::pulley) made.over = {place(lab), place(lab)};
    if (made.type == JointType::hinge || made.type == JointType::slider) {
      made.limits = one_of<std::optional<Vec2>>({{}, Vec2{-1, 2}});
      made.motor_speed = one_of({"0", "3"});
      made.motor_max = one_of({0.0, 0.0, 10.0, 1e4});
    }
    made.break_force = one_of<std::optional<double>>({{}, {}, 100.0});
    if (!lab.has_joint(picked.id)) return made;
    return {.type = JointType::gear, .a = made.a, .b = made.b, .ratio = one_of({1.0, -3.0})};
  }

  Definition body(const Lab& lab) {
    const Vec2 at = place(lab);
    const Vec2 to = lab.settings().bounds.clamp(at + within(one_of({0.0, 1.0, 3.0, 3.0})));
    const Vec2 velocity = within(one_of({0.0, 5.0, 5.0, 150.0}));
    const auto mass = one_of<std::optional<double>>({{}, {}, {}, 0.05, 50.0});
    const double size = random_.between(0.05, 0.7);
    switch (random_.below(9)) {
      case 0:
        return rope({at, to, {}, one_of({RopePins::start, RopePins::both, RopePins::none}), mass});
      case 1:
        return Cloth{at,         to,  {}, {}, one_of({ClothPins::corners, ClothPins::edge, ClothPins::none}),
                     size > 0.3, mass};
      case 2:
        return soft_body(SoftBody{at,
                                  one_of({SoftShape::blob, SoftShape::box, SoftShape::polygon}),
                                  size,
                                  {2 * size, 0.7},
                                  velocity,
                                  mass});
      case 3:
      case 4: {
        Ball ball{at, size / 2, velocity, mass, one_of({0.0, 0.4, 1.0}), one_of({0.0, 0.5, 10.0})};
        ball.rolls = random_.below(2) == 0;
        return ball;
      }
      default: {
        RigidBody body = rigid_body(at, size);
        body.mass = mass;
        body.fixed = random_.below(10) == 0;
        body.velocity = body.fixed ? Vec2{} : velocity;
        body.angular_velocity = one_of({0.0, 0.0, 90.0, body.fixed ? 0 : -3000.0});
        body.restitution = one_of({0.0, 0.0, 1.0});
        body.friction = one_of({0.0, 0.5, 10.0});
        body.static_friction = one_of<std::optional<double>>({{}, {}, 10.0});
        return body;
      }
    }
  }

  Definition shape(const Lab& lab) {
    const Vec2 at = place(lab);
    const double size = random_.between(0.02, 1);
    return one_of<Definition>(
        {Box{.at = at, .size = {size, 1}, .velocity = within(1), .angular_velocity = one_of({0.0, 100.0})},
         Circle{at, size}, Box{at, {size, 1}, random_.between(0, 180)}, Ramp{at, at + within(3), size / 10}});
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
                   one_of<std::optional<double>>({{}, 100.0}), 0, random_.below(4) == 0});
    } else if (choice < 14) {
      lab.set_pinned(picked, random_.below(2) == 0);
    } else if (choice < 18) {
      if (!lab.has_grab(grab)) lab.grab(grab, picked);
      lab.drag(grab, place(lab) + within(2), choice == 17);
    } else if (choice < 20) {
      lab.release(grab);
    } else if (choice < 23) {
      lab.add(joint(lab, picked));
    } else {
      lab.add(Force{.on = picked, .fx = one_of({"20 * m", "m * sin(9 t)"}), .local = random_.below(2) == 0});
    }
  }

  Random random_;
};

// Now and then it takes a copy and a save of the world, and has all three make the same moves.
template <class Move>
void expect_twins_to_agree(Lab lab, std::uint64_t seed, const Move& move) {
  const auto play = [&](Lab& world, RandomCommands& source) {
    for (int i = 0; i < 8; ++i) move(world, source);
  };
  RandomCommands commands(seed);
  for (int round = 0; round < 8; ++round) {
    std::array twins{lab, Lab(World::load(lab.save(), lab.limits()))};
    std::array twin_commands{commands, commands};
    play(lab, commands);
    for (std::size_t i = 0; i < twins.size(); ++i) {
      play(twins[i], twin_commands[i]);
      ASSERT_EQ(twins[i].hash(), lab.hash()) << "round " << round << ", twin " << i;
    }
  }
}

}  // namespace weft::world
