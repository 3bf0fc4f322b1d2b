#pragma once

// The file's format. Only database.cpp needs this.

namespace SQLite {
class Database;
}

namespace cotile {

inline constexpr int store_format = 1;

enum class FileKind : bool { blank, store };

// Writes nothing. Throws std::runtime_error if the file is another program's or of a newer format.
FileKind identify_file(SQLite::Database& file);

// Reads every page, and writes nothing. Throws std::runtime_error at the first fault.
void check_pages(SQLite::Database& file);

void create_tables(SQLite::Database& file);

}  // namespace cotile
