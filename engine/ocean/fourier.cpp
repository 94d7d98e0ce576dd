#include "engine/ocean/fourier.h"

#include <fftw3.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"

namespace spindrift {
namespace {

using Complex = std::complex<float>;

/// Columns are transformed this many at a time: two cache lines of each row.
constexpr int kColumns = 16;

/// One cache line after each row keeps a column from falling into a single set of the cache.
constexpr int kPadding = 8;

/// Each task takes about this many values, which is tens of microseconds of work.
constexpr int kTaskValues = 8192;

/// Memory aligned to the cache, kept by a thread so that a frame touches no fresh pages.
class Scratch {
 public:
  Complex* reserve(size_t count) {
    if (count > capacity_) {
      constexpr size_t kLine = 64;
      memory_.reset(std::aligned_alloc(kLine, (count * sizeof(Complex) / kLine + 1) * kLine));
      if (!memory_) throw std::bad_alloc();
      capacity_ = count;
    }
    return static_cast<Complex*>(memory_.get());
  }

 private:
  std::unique_ptr<void, decltype(&std::free)> memory_{nullptr, std::free};
  size_t capacity_ = 0;
};

/// Transforms of one size, from one buffer to another, which any thread may run.
class Plan {
 public:
  explicit Plan(int size) {
    Scratch in, out;
    // Estimated plans are the same in every run; measured ones differ in their last bits.
    plan_.reset(fftwf_plan_dft_1d(size, cast(in.reserve(size)), cast(out.reserve(size)),
                                  FFTW_BACKWARD, FFTW_ESTIMATE | FFTW_PRESERVE_INPUT));
  }

  void run(Complex* in, Complex* out) const { fftwf_execute_dft(plan_.get(), cast(in), cast(out)); }

  /// FFTW's planner is one for the process and not thread-safe, so plans are made once, locked.
  static const Plan& forSize(int size) {
    static std::mutex mutex;
    static std::map<int, Plan> plans;
    const std::scoped_lock lock(mutex);
    return plans.try_emplace(size, size).first->second;
  }

 private:
  static fftwf_complex* cast(Complex* values) { return reinterpret_cast<fftwf_complex*>(values); }

  std::unique_ptr<fftwf_plan_s, decltype(&fftwf_destroy_plan)> plan_{nullptr, fftwf_destroy_plan};
};

/// The fields between passes: row by row, and within a row field by field.
struct Grid {
  Complex* values;
  int pitch, fields;

  Complex* row(int v, int field = 0) const {
    return values + (static_cast<size_t>(v) * fields + field) * pitch;
  }
};

/// Transforms along i the rows j in [first, last), and their opposites. Other rows are zero.
void transformRows(const FourierJob& job, const Plan& plan, const Grid& grid, int first, int last) {
  thread_local Scratch scratch;
  const int size = job.size, reach = job.reach, pitch = 2 * (reach + kLanes);
  Complex* in = scratch.reserve(size + 2 * job.fields * pitch);
  Complex *row = in + size + pitch / 2, *opposite = row + job.fields * pitch;
  std::fill_n(in, size, Complex());
  for (int j = first; j < last; ++j) {
    job.spectrum(j, row, opposite, pitch);
    for (int field = 0; field < job.fields; ++field) {
      const Complex* centre = row + field * pitch;
      std::copy_n(centre, reach + 1, in);
      std::copy_n(centre - reach, reach, in + size - reach);
      plan.run(in, grid.row(j, field));
      if (j == 0) continue;
      centre = opposite + field * pitch;
      std::reverse_copy(centre - reach, centre + 1, in);
      std::reverse_copy(centre + 1, centre + 1 + reach, in + size - reach);
      plan.run(in, grid.row(size - j, field));
    }
  }
}

/// Copies four rows of four values to four columns.
void transposeBlock(const Complex* from, ptrdiff_t fromPitch, Complex* to, ptrdiff_t toPitch) {
  // NOLINTNEXTLINE(modernize-use-using): after `using`, Clang ignores the alignment.
  typedef double Four __attribute__((vector_size(32), aligned(4), may_alias));
  const auto row = [&](int i) -> const Four& {
    return *reinterpret_cast<const Four*>(from + i * fromPitch);
  };
  const Four evenAb = __builtin_shufflevector(row(0), row(1), 0, 4, 2, 6);
  const Four oddAb = __builtin_shufflevector(row(0), row(1), 1, 5, 3, 7);
  const Four evenCd = __builtin_shufflevector(row(2), row(3), 0, 4, 2, 6);
  const Four oddCd = __builtin_shufflevector(row(2), row(3), 1, 5, 3, 7);
  *reinterpret_cast<Four*>(to) = __builtin_shufflevector(evenAb, evenCd, 0, 1, 4, 5);
  *reinterpret_cast<Four*>(to + toPitch) = __builtin_shufflevector(oddAb, oddCd, 0, 1, 4, 5);
  *reinterpret_cast<Four*>(to + 2 * toPitch) = __builtin_shufflevector(evenAb, evenCd, 2, 3, 6, 7);
  *reinterpret_cast<Four*>(to + 3 * toPitch) = __builtin_shufflevector(oddAb, oddCd, 2, 3, 6, 7);
}

/// Copies rows of the grid, kColumns wide, into contiguous columns. `rows` is a multiple of 4.
SPINDRIFT_VECTORISED void gatherColumns(const Complex* grid, ptrdiff_t gridPitch, int rows,
                                        Complex* columns, ptrdiff_t pitch) {
  for (int v = 0; v < rows; v += 4) {
    for (int u = 0; u < kColumns; u += 4) {
      transposeBlock(grid + v * gridPitch + u, gridPitch, columns + u * pitch + v, pitch);
    }
  }
}

SPINDRIFT_VECTORISED void scatterColumns(const Complex* columns, ptrdiff_t pitch, int rows,
                                         Complex* grid, ptrdiff_t gridPitch) {
  for (int v = 0; v < rows; v += 4) {
    for (int u = 0; u < kColumns; u += 4) {
      transposeBlock(columns + u * pitch + v, pitch, grid + v * gridPitch + u, gridPitch);
    }
  }
}

/// Transforms along j the strips of columns in [first, last), counted across all fields.
void transformColumns(const FourierJob& job, const Plan& plan, const Grid& grid, int first,
                      int last) {
  thread_local Scratch scratch;
  const int size = job.size, pitch = size + kPadding, stripsPerField = size / kColumns;
  const int gridPitch = grid.pitch * grid.fields, filled = (job.reach + 4) / 4 * 4;
  Complex *in = scratch.reserve(2 * kColumns * pitch), *out = in + kColumns * pitch;
  for (int strip = first; strip < last; ++strip) {
    Complex* top = grid.row(0, strip / stripsPerField) + strip % stripsPerField * kColumns;
    gatherColumns(top, gridPitch, filled, in, pitch);
    gatherColumns(top + static_cast<ptrdiff_t>(size - filled) * gridPitch, gridPitch, filled,
                  in + size - filled, pitch);
    for (int column = 0; column < kColumns; ++column) {
      Complex* spectrum = in + column * pitch;
      std::fill(spectrum + job.reach + 1, spectrum + size - job.reach, Complex());
      plan.run(spectrum, out + column * pitch);
    }
    scatterColumns(out, pitch, size, top, gridPitch);
  }
}

}  // namespace

void inverseFourier(const FourierJob& job) {
  ensure(job.size >= 16 && std::has_single_bit(static_cast<unsigned>(job.size)) &&
             2 * job.reach < job.size,
         "a Fourier job's waves fit its grid");
  thread_local Scratch scratch;
  const Plan& plan = Plan::forSize(job.size);
  const int pitch = job.size + kPadding;
  const Grid grid{scratch.reserve(static_cast<size_t>(job.size) * job.fields * pitch), pitch,
                  job.fields};
  const size_t rows = std::max(kTaskValues / job.size, kColumns);

  parallelRuns(job.reach + 1, rows / 2, [&](size_t first, size_t last) {
    transformRows(job, plan, grid, static_cast<int>(first), static_cast<int>(last));
  });
  parallelRuns(job.size / kColumns * job.fields, rows / 8, [&](size_t first, size_t last) {
    transformColumns(job, plan, grid, static_cast<int>(first), static_cast<int>(last));
  });
  parallelRuns(job.size, rows, [&](size_t first, size_t last) {
    for (auto v = static_cast<int>(first); v < static_cast<int>(last); ++v) {
      job.result(v, grid.row(v), pitch);
    }
  });
}

}  // namespace spindrift
