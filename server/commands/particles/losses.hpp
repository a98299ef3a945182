#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace weft::commands {

// Gathers what an import loses, so that each kind of loss gives one warning however often it occurs.
class Losses {
 public:
  // `loss` must outlive this, as a literal does.
  void add(std::string_view loss, std::string_view name) { names_[loss].emplace(name); }
  // For a loss that has a warning of its own. These come last, where too long a list is cut.
  void add(std::string warning) { single_.push_back(std::move(warning)); }

  void report(std::vector<std::string>& warnings) const;

 private:
  std::map<std::string_view, std::set<std::string>> names_;
  std::vector<std::string> single_;
};

}  // namespace weft::commands
