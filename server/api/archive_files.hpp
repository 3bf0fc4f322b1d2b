#pragma once

// A .cotile file, which is written and read one of its files at a time.

#include <iosfwd>
#include <string>

#include "server/api/api.hpp"
#include "server/store/maps/catalog.hpp"

namespace cotile::api {

// Call it inside a transaction. Throws Refused (TOO_LARGE) for an archive that this server would not import.
void write_archive_file(std::ostream& out, Database& reader, MapId map, const Limits& limits);

// These two need a stream that can seek, and throw FormatError if it is no zip.
bool is_archive_file(std::istream& zip);
// Also throws Refused. Nothing stays in the store after an exception.
MapEntry import_archive_file(const Call& call, const std::string& name, std::istream& zip);

}  // namespace cotile::api
