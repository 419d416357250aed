#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace lemmata {

/// Opens a user's file for reading, or throws BadInput with the system's reason.
std::ifstream open_file(const std::filesystem::path& path);

/// The whole of a file. Throws BadInput past the limit; data files are streamed.
std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes = 64);

}  // namespace lemmata
