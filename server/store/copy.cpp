#include "store/copy.hpp"

namespace weft::store {

CopyOutcome copy_room(Store& from, Store& to, const std::string& room, bool overwrite) {
  Write write{.erase_prefix = ""};
  for (auto& [name, data] : from.read(room)) write.records.emplace(name, std::move(data));

  const auto claimed = to.claim(room);
  if (std::holds_alternative<Owner>(claimed)) return CopyOutcome::in_use;
  write.lease = std::get<Lease>(claimed);

  CopyOutcome outcome = CopyOutcome::already_there;
  if (overwrite || to.read(room).empty()) {
    outcome = to.commit({&write, 1}).empty() ? CopyOutcome::in_use : CopyOutcome::copied;
  }
  to.release({&write.lease, 1});
  return outcome;
}

}  // namespace weft::store
