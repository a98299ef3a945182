#include "physics/constraints/batches.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/constraints/contact_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

constexpr float kLiftShare = 0.5F;

// Of nothing, nothing: a lane that is left over has no mass on either side.
template <class V>
WEFT_INLINE V inverse(V value) {
  return if_positive(value, Number<V>::all(1) / greater(value, Number<V>::all(kTiny)), Number<V>::all(0));
}

// The overlap that no load caused, and the preload. A pile has a few chains of contacts that bear many times
// the mean. To make all stiff enough for those would take several times as long, so in a crowd each of them
// is tightened instead, a little in each tick, until it overlaps no more than it may.
template <class V>
WEFT_INLINE Pair<V> weighed(V depth, V sprung, V allowed, bool in_crowd) {
  using Of = Number<V>;
  constexpr float kShareEachTick = 0.15F;
  constexpr float kLoosest = 0.6F;
  const V zero = Of::all(0);
  const V most = greater(allowed, Of::all(kLeastAllowedMetres));
  const V wanted = sprung - depth + Of::all(kShareEachTick) * greater(depth - most, zero);
  return {greater(depth - sprung, zero),
          in_crowd ? greater(lesser(wanted, sprung - Of::all(kLoosest) * most), zero) : zero};
}

void weigh_one_overlap(Contact& contact, bool in_crowd) {
  const Pair<float> parts = weighed(contact.manifold.depth(), contact.load.overlap,
                                    contact.size * contact.terms.allowed_share, in_crowd);
  contact.edit_overlap = parts.x;
  contact.preload = parts.y;
}

// Works out a lane's rows from its contact, and applies the impulses that it starts from.
template <class V, ContactForm kForm, std::size_t N>
WEFT_INLINE void prepare_contact(ContactBatch<N>& contact, std::size_t i, ContactSource source,
                                 QuadArrays slots, const SingleContact* single) {
  constexpr bool kEdge = kForm == ContactForm::edge;
  using Of = Number<V>;
  const V zero = Of::all(0);
  const V one = Of::all(1);
  const Offset& at = contact.source[i];
  const auto [first, gaps, surface] =
      gather_fields<V, offsetof(Contact, manifold.normal), offsetof(Contact, manifold.gaps),
                    offsetof(Contact, friction)>(source.contacts, at);
  const auto [terms, load, more_load] =
      gather_fields<V, offsetof(Contact, terms), offsetof(Contact, load.key), offsetof(Contact, load.lever)>(
          source.contacts, at);
  auto [sliding_friction, static_friction, edit_overlap, preload] = surface;
  const auto [push, give, ease, allowed_share] = terms;
  const auto [key_low, key_high, last_impulse, last_tangent_impulse] = load;
  const auto [last_lever, slipped, last_overlap, slip] = more_load;
  auto [a, place_a] = gather_each<V>(contact.a[i], slots.steps, slots.places);
  auto [b, place_b] = gather_each<V>(contact.b[i], slots.steps, slots.places);

  const Pair<V> normal{first.x, first.y};
  const V friction = if_positive(slipped - Of::all(kSlipSeconds), sliding_friction, static_friction);
  const V start = if_positive(allowed_share, last_impulse, zero);
  const V depth = greater(zero - lesser(gaps.x, gaps.y), zero);
  if constexpr (N > 1) {
    const V size = gather_fields<V, offsetof(Contact, size)>(source.contacts, at)[0].x;
    const Pair<V> parts = weighed(depth, last_overlap, size * allowed_share, source.in_crowd);
    edit_overlap = if_positive(allowed_share, parts.x, edit_overlap);
    preload = if_positive(allowed_share, parts.y, zero);
    scatter(&quad_at(source.contacts, offsetof(Contact, friction)), at,
            Quads<V>{sliding_friction, static_friction, edit_overlap, preload});
  }
  const V tangent_impulse = limited(last_tangent_impulse, friction * start);
  // Only the overlap that the load caused pushes. The rest is held, and eased out unless that takes great
  // force.
  const V borne = greater(depth - edit_overlap, zero);
  // In a crowd its push also grows with the load. Moving bodies apart cannot lift a deep pile, which would
  // sink a little further into itself with every blow.
  const V lift = if_positive(allowed_share, borne * Of::all(source.in_crowd ? kLiftShare : 0), zero);
  const V eased =
      (ease + lift) * greater(one - last_impulse * (a.weight + b.weight) * Of::all(source.per_stall), zero);
  const V least_gap =
      if_positive(push, zero - if_positive(allowed_share, borne + eased, greater(borne, eased)), zero);
  V opened = dot(normal, {place_a.x - place_b.x, place_a.y - place_b.y});
  V inverse_mass = a.weight + b.weight;
  V tangent_inverse_mass = inverse_mass;
  V second_impulse = zero;
  // Its load is read from these, whatever its form.
  store(contact.lever_a[i], zero);
  store(contact.width[i], zero);
  store(contact.second_impulse[i], zero);
  if constexpr (kForm != ContactForm::sliding) {
    const auto [second] = gather_fields<V, offsetof(Contact, manifold.arm_b)>(source.contacts, at);
    const Pair<V> arm_a{first.turn, first.weight};
    Pair<V> arm_b{second.x, second.y};
    if constexpr (kEdge) {
      const V fraction = single->fraction;
      const V inverse_mass_c = quad_at(slots.steps, single->c).weight;
      const Quad& place_c = quad_at(slots.places, single->c);
      arm_b = arm_b * (1 - fraction);
      const V linear = edge_inverse_mass(a.weight, b.weight, inverse_mass_c, fraction);
      inverse_mass = linear + single->lever_c * single->lever_c * place_c.weight;
      tangent_inverse_mass = linear + single->tangent_lever_c * single->tangent_lever_c * place_c.weight;
      opened -= dot(normal, {place_c.x - place_b.x, place_c.y - place_b.y}) * fraction +
                single->lever_c * place_c.turn;
    }
    const V lever_a = cross(arm_a, normal);
    const V lever_b = cross(arm_b, normal);
    const V tangent_lever_a = dot(arm_a, normal);
    const V tangent_lever_b = dot(arm_b, normal);
    store(contact.lever_a[i], lever_a);
    store(contact.lever_b[i], lever_b);
    store(contact.tangent_lever_a[i], tangent_lever_a);
    store(contact.tangent_lever_b[i], tangent_lever_b);
    const V linear = inverse_mass;
    inverse_mass = linear + (lever_a * lever_a * place_a.weight + lever_b * lever_b * place_b.weight);
    tangent_inverse_mass = tangent_inverse_mass + (tangent_lever_a * tangent_lever_a * place_a.weight +
                                                   tangent_lever_b * tangent_lever_b * place_b.weight);
    opened = opened + (lever_a * place_a.turn - lever_b * place_b.turn);
    V twist = zero;
    if constexpr (kForm == ContactForm::two_points) {
      const V width = second.turn;
      const V second_a = lever_a - width;
      const V second_b = lever_b - width;
      const V second_inverse_mass =
          linear + (second_a * second_a * place_a.weight + second_b * second_b * place_b.weight);
      const V coupling = linear + (lever_a * second_a * place_a.weight + lever_b * second_b * place_b.weight);
      const V softened = second_inverse_mass * (one + give);
      // The lever rule shares out the load.
      second_impulse =
          start * lesser(greater((lever_a - last_lever) * width * inverse(width * width), zero), one);
      twist = width * second_impulse;
      store(contact.width[i], width);
      store(contact.second_gap[i],
            greater(gaps.y, least_gap) - preload - (opened - width * (place_a.turn - place_b.turn)));
      store(contact.second_give[i], give * second_inverse_mass);
      store(contact.second_mass[i], inverse(softened));
      store(contact.second_impulse[i], second_impulse);
      store(contact.coupling[i], coupling);
      // Two points that are almost one have next to no leverage on each other.
      store(contact.coupled_mass[i],
            inverse(greater(softened - coupling * coupling * inverse(inverse_mass * (one + give)),
                            softened * Of::all(1e-4F))));
    }
    a.turn = a.turn + (lever_a * start + tangent_lever_a * tangent_impulse - twist) * place_a.weight;
    b.turn = b.turn - (lever_b * start + tangent_lever_b * tangent_impulse - twist) * place_b.weight;
  }
  store(contact.normal_x[i], normal.x);
  store(contact.normal_y[i], normal.y);
  store(contact.gap[i], greater(gaps.x, least_gap) - preload - opened);
  store(contact.push[i], push);
  store(contact.give[i], give * inverse_mass);
  store(contact.mass[i], inverse(inverse_mass * (one + give)));
  store(contact.friction[i], friction);
  store(contact.tangent_mass[i], inverse(tangent_inverse_mass));
  store(contact.impulse[i], start - second_impulse);
  store(contact.tangent_impulse[i], tangent_impulse);
  // An edge always starts from nothing.
  if constexpr (kEdge) return;
  const Pair<V> impulse{normal.x * start - normal.y * tangent_impulse,
                        normal.y * start + normal.x * tangent_impulse};
  scatter(slots.steps, contact.a[i],
          Quads<V>{a.x + impulse.x * a.weight, a.y + impulse.y * a.weight, a.turn, a.weight});
  scatter(slots.steps, contact.b[i],
          Quads<V>{b.x - impulse.x * b.weight, b.y - impulse.y * b.weight, b.turn, b.weight});
}

// The lanes that are left over come last, and hold one quad against itself.
WEFT_INLINE bool has_contact(const ContactBatch<kBlock>& batch, std::size_t lane) {
  return lane == 0 || (lane < kBlock && batch.a[lane] != batch.b[lane]);
}

template <ContactForm kForm>
void prepare_form(ContactBatch<kBlock>& batch, ContactSource source, QuadArrays slots) {
  for (std::size_t i = 0; has_contact(batch, i); i += kWidth)
    prepare_contact<Wide, kForm>(batch, i, source, slots, nullptr);
}

void prepare_contact_batch(ContactBatch<kBlock>& batch, ContactForm form, ContactSource source,
                           QuadArrays slots) {
  using enum ContactForm;
  static constexpr std::array kForms{prepare_form<sliding>, prepare_form<turning>, prepare_form<two_points>};
  kForms[static_cast<std::size_t>(form)](batch, source, slots);
}

void prepare_single_contacts(std::span<SingleContact> singles, ContactSource source, QuadArrays slots) {
  using enum ContactForm;
  for (SingleContact& single : singles) {
    if (single.form == edge) {
      prepare_contact<float, edge>(single.batch, 0, source, slots, &single);
    } else if (single.form == sliding) {
      prepare_contact<float, sliding>(single.batch, 0, source, slots, &single);
    } else if (single.form == turning) {
      prepare_contact<float, turning>(single.batch, 0, source, slots, &single);
    } else {
      prepare_contact<float, two_points>(single.batch, 0, source, slots, &single);
    }
  }
}

template <class V, ContactForm kForm, std::size_t N>
WEFT_INLINE void solve_contact(ContactBatch<N>& contact, std::size_t i, QuadArrays slots,
                               const SingleContact* single) {
  constexpr bool kTurns = kForm != ContactForm::sliding;
  constexpr bool kEdge = kForm == ContactForm::edge;
  using Of = Number<V>;
  const V zero = Of::all(0);
  auto [a, place_a] = gather_each<V>(contact.a[i], slots.steps, slots.places);
  auto [b, place_b] = gather_each<V>(contact.b[i], slots.steps, slots.places);
  Quads<V> c = b;
  Quads<V> place_c = place_b;
  Pair<V> step{a.x - b.x, a.y - b.y};
  Pair<V> moved{place_a.x - place_b.x, place_a.y - place_b.y};
  if constexpr (kEdge) {
    c = Of::gather(slots.steps, single->c);
    place_c = Of::gather(slots.places, single->c);
    const V fraction = single->fraction;
    step = {step.x - (c.x - b.x) * fraction, step.y - (c.y - b.y) * fraction};
    moved = {moved.x - (place_c.x - place_b.x) * fraction, moved.y - (place_c.y - place_b.y) * fraction};
  }

  const Pair<V> normal{Of::load(contact.normal_x[i]), Of::load(contact.normal_y[i])};
  V parting = dot(normal, step);
  V opened = dot(normal, moved);
  V slip = cross(normal, step);
  if constexpr (N == 1) slip += single->slip;
  if constexpr (kTurns) {
    parting = parting + (Of::load(contact.lever_a[i]) * a.turn - Of::load(contact.lever_b[i]) * b.turn);
    opened =
        opened + (Of::load(contact.lever_a[i]) * place_a.turn - Of::load(contact.lever_b[i]) * place_b.turn);
  }
  if constexpr (kEdge) {
    parting = parting - single->lever_c * c.turn;
    opened = opened - single->lever_c * place_c.turn;
  }

  const V push = Of::load(contact.push[i]);
  const V mass = Of::load(contact.mass[i]);
  const V before = Of::load(contact.impulse[i]);
  const V gap = Of::load(contact.gap[i]) + opened;
  const V error = parting + (allowance(gap, push) + Of::load(contact.give[i]) * before);
  V borne = zero;
  V change = zero;
  V turn_change = zero;
  if constexpr (kForm == ContactForm::two_points) {
    // Both points at once, which a Gauss-Seidel step each from the clamped exact solution gets exactly right.
    const V width = Of::load(contact.width[i]);
    const V coupling = Of::load(contact.coupling[i]);
    const V second_before = Of::load(contact.second_impulse[i]);
    const V second_gap = Of::load(contact.second_gap[i]) + (opened - width * (place_a.turn - place_b.turn));
    const V second_parting = parting - width * (a.turn - b.turn);
    const V second_error =
        second_parting + (allowance(second_gap, push) + Of::load(contact.second_give[i]) * second_before);
    const V guess = greater((coupling * mass * error - second_error) * Of::load(contact.coupled_mass[i]),
                            zero - second_before);
    const V first = greater(before - (error + coupling * guess) * mass, zero);
    const V second = greater(
        second_before - (second_error + coupling * (first - before)) * Of::load(contact.second_mass[i]),
        zero);
    store(contact.impulse[i], first);
    store(contact.second_impulse[i], second);
    store(contact.last_gap[i], lesser(gap + parting, second_gap + second_parting));
    borne = first + second;
    change = (first - before) + (second - second_before);
    turn_change = width * (second - second_before);
  } else {
    borne = greater(before - error * mass, zero);
    if constexpr (N == 1) borne = lesser(borne, single->most_impulse);
    store(contact.impulse[i], borne);
    store(contact.last_gap[i], gap + parting);
    change = borne - before;
  }

  if constexpr (kTurns) {
    a.turn = a.turn + (Of::load(contact.lever_a[i]) * change - turn_change) * place_a.weight;
    b.turn = b.turn - (Of::load(contact.lever_b[i]) * change - turn_change) * place_b.weight;
    slip = slip +
           (Of::load(contact.tangent_lever_a[i]) * a.turn - Of::load(contact.tangent_lever_b[i]) * b.turn);
  }
  if constexpr (kEdge) {
    c.turn = c.turn - single->lever_c * change * place_c.weight;
    slip = slip - single->tangent_lever_c * c.turn;
  }

  // Coulomb friction. It has no give, so what it holds does not creep.
  const V tangent_before = Of::load(contact.tangent_impulse[i]);
  const V tangent = limited(tangent_before - slip * Of::load(contact.tangent_mass[i]),
                            Of::load(contact.friction[i]) * borne);
  store(contact.tangent_impulse[i], tangent);
  const V tangent_change = tangent - tangent_before;
  const Pair<V> impulse{normal.x * change - normal.y * tangent_change,
                        normal.y * change + normal.x * tangent_change};
  if constexpr (kTurns) {
    a.turn = a.turn + Of::load(contact.tangent_lever_a[i]) * tangent_change * place_a.weight;
    b.turn = b.turn - Of::load(contact.tangent_lever_b[i]) * tangent_change * place_b.weight;
  }
  V share_b = b.weight;
  if constexpr (kEdge) {
    const V fraction = single->fraction;
    const V share_c = c.weight * fraction;
    share_b = share_b * (Of::all(1) - fraction);
    scatter(slots.steps, single->c,
            Quads<V>{c.x - impulse.x * share_c, c.y - impulse.y * share_c,
                     c.turn - single->tangent_lever_c * tangent_change * place_c.weight, c.weight});
  }
  scatter(slots.steps, contact.a[i],
          Quads<V>{a.x + impulse.x * a.weight, a.y + impulse.y * a.weight, a.turn, a.weight});
  scatter(slots.steps, contact.b[i],
          Quads<V>{b.x - impulse.x * share_b, b.y - impulse.y * share_b, b.turn, b.weight});
}

template <ContactForm kForm>
void solve_form(std::span<ContactBatch<kBlock>> batches, QuadArrays slots) {
  using Batch = ContactBatch<kBlock>;
  constexpr std::array kUsedBytes{offsetof(Batch, lever_a), offsetof(Batch, width), sizeof(Batch)};
  for (Batch& batch : batches) {
    prefetch(&batch + 1, kUsedBytes[static_cast<std::size_t>(kForm)] / sizeof(Batch::Floats));
    for (std::size_t i = 0; has_contact(batch, i); i += kWidth)
      solve_contact<Wide, kForm>(batch, i, slots, nullptr);
  }
}

void solve_contact_batches(std::span<ContactBatch<kBlock>> batches, ContactForm form, QuadArrays slots) {
  using enum ContactForm;
  constexpr std::array kSolvers{solve_form<sliding>, solve_form<turning>, solve_form<two_points>};
  kSolvers[static_cast<std::size_t>(form)](batches, slots);
}

void solve_single_contacts(std::span<SingleContact> contacts, QuadArrays slots) {
  using enum ContactForm;
  for (SingleContact& single : contacts) {
    const ContactForm form = single.form;
    if (form == edge) {
      solve_contact<float, edge>(single.batch, 0, slots, &single);
    } else if (form == sliding) {
      solve_contact<float, sliding>(single.batch, 0, slots, &single);
    } else if (form == turning) {
      solve_contact<float, turning>(single.batch, 0, slots, &single);
    } else {
      solve_contact<float, two_points>(single.batch, 0, slots, &single);
    }
  }
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(weigh_one_overlap);
HWY_EXPORT(prepare_contact_batch);
HWY_EXPORT(prepare_single_contacts);
HWY_EXPORT(solve_contact_batches);
HWY_EXPORT(solve_single_contacts);

void weigh_overlap(Contact& contact, bool in_crowd) {
  HWY_DYNAMIC_DISPATCH(weigh_one_overlap)(contact, in_crowd);
}

void prepare_contacts(ContactBatch<kBlock>& batch, ContactForm form, ContactSource source, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(prepare_contact_batch)(batch, form, source, slots);
}

void prepare_contacts(std::span<SingleContact> singles, ContactSource source, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(prepare_single_contacts)(singles, source, slots);
}

void solve_contacts(std::span<ContactBatch<kBlock>> batches, ContactForm form, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(solve_contact_batches)(batches, form, slots);
}

void solve_contacts(std::span<SingleContact> contacts, QuadArrays slots) {
  HWY_DYNAMIC_DISPATCH(solve_single_contacts)(contacts, slots);
}

}  // namespace weft::physics::kernels
#endif
