#include "server/store/maps/slices.hpp"

#include "server/store/database.hpp"

namespace cotile {

void write_in_slices(const WriteToStore& write, const WriteSteps& steps) {
  for (auto next = steps.begin(); next != steps.end();) {
    write([&](Database& writer) {
      for (std::size_t bytes = 0; next != steps.end() && bytes < slice_bytes; ++next)
        bytes += (*next)(writer);
    });
  }
}

WriteToStore write_directly(Database& writer) {
  return [&writer](const StoreChange& change) {
    Transaction transaction(writer);
    change(writer);
    transaction.commit();
  };
}

}  // namespace cotile
