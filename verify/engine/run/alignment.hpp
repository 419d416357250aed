#pragma once

namespace lemmata {

/// Eigen allocates in another way where AVX is switched on, so a matrix must not pass between
/// files that were compiled with and without it: the heap would be corrupted.
///
/// Ends the program with a message and status 2, unless `bytes`, the EIGEN_DEFAULT_ALIGN_BYTES of
/// the caller's file, is the library's too. It returns true, so that it can initialise a static.
bool require_library_alignment(int bytes) noexcept;

}  // namespace lemmata
