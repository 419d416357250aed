#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace lemmata {

/// Whether a table's path is "-".
bool is_standard_input(const std::filesystem::path& path);

/// How messages name a table's file.
std::string input_name(const std::filesystem::path& path);

/// Opens a user's file for reading, or throws BadInput with the system's reason.
std::ifstream open_file(const std::filesystem::path& path);

/// The whole of a file that someone typed. Throws BadInput past 8 MiB; data files are streamed.
std::string read_file(const std::filesystem::path& path);

}  // namespace lemmata
