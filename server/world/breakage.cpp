#include "world/breakage.hpp"

#include <algorithm>

namespace weft::world {

std::vector<Event> breakage_events(std::vector<LinkRef> links, const std::vector<ObjectId>& joints) {
  std::vector<Event> events;
  std::ranges::sort(links);
  for (const LinkRef link : links) {
    if (events.empty() || events.back().id != link.id) events.push_back({link.id, Tore{}});
    std::get<Tore>(events.back().what).links.push_back(link.index);
  }
  for (const ObjectId joint : joints) events.push_back({joint, Broke{}});
  return events;
}

}  // namespace weft::world
