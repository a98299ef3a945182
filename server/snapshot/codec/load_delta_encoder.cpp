#include "snapshot/codec/delta_encoders.hpp"
#include "snapshot/codec/pairing.hpp"

namespace weft::snapshot {
namespace {

// To a decoder, an object that is new or gone has both levels at zero.
void write_load_changes(std::span<const LoadSnapshot> before, std::span<const LoadSnapshot> after,
                        Packer& out) {
  std::vector<Word> ids;
  std::vector<Word> upper_ids;
  std::vector<Word> forces;
  std::vector<Word> limits;
  const auto add = [&](const LoadSnapshot& old, const LoadSnapshot& load) {
    if (old == load) return;
    ids.push_back(static_cast<Word>(load.id));
    upper_ids.push_back(static_cast<Word>(load.id >> 32U));
    forces.push_back(static_cast<Word>(load.force - old.force));
    limits.push_back(static_cast<Word>(load.limit - old.limit));
  };
  pair_by_id(
      before, after, {}, [&](const LoadSnapshot& gone) { add(gone, {gone.id}); },
      [&](const LoadSnapshot* old, const LoadSnapshot& load) {
        add(old == nullptr ? LoadSnapshot{load.id} : *old, load);
      });
  if (ids.empty()) return;
  out.varint(ids.size());
  write_series(out, ids);
  write_series(out, upper_ids);
  write_series(out, forces);
  write_series(out, limits);
}

}  // namespace

void LoadDeltaEncoder::advance(const Snapshot& snapshot, Packer& out) {
  if (snapshot.loads == loads_) return;
  write_load_changes(loads_, snapshot.loads, out);
  loads_ = snapshot.loads;
}

void LoadDeltaEncoder::write_keyframe(Packer& out) const { write_load_changes({}, loads_, out); }

}  // namespace weft::snapshot
