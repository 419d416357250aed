#pragma once

#include <string>
#include <vector>

namespace lemmata::test {

/// The bytes of a version 1 .npy file. `type` is as "<f8", and `shape` as "(2, 3)".
template <class Stored>
std::string npy(const std::string& type, const std::string& shape,
                const std::vector<Stored>& values, bool fortran_order = false) {
  std::string header = "{'descr': '" + type +
                       "', 'fortran_order': " + (fortran_order ? "True" : "False") +
                       ", 'shape': " + shape + ", }";
  header.resize(117, ' ');
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + '\n' +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Stored));
}

}  // namespace lemmata::test
