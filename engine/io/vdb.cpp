// Only this and vdb_points.cpp include OpenVDB, which is slow to compile.
#include "engine/io/vdb.h"

#include <fmt/core.h>
#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

#include <fstream>
#include <sstream>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "engine/core/hash.h"
#include "engine/core/read_file.h"
#include "engine/io/vdb_choice.h"
#include "engine/io/vdb_components.h"
#include "engine/io/vdb_grids.h"
#include "engine/io/vdb_outline.h"

namespace spindrift {
namespace {

using Path = std::filesystem::path;

constexpr const char* kDriftName = "box_velocity";

Vec3d fromVdb(const openvdb::Vec3d& v) { return {v.x(), v.y(), v.z()}; }
Vec3i fromVdb(const openvdb::Coord& c) { return {c.x(), c.y(), c.z()}; }

/// The bytes that OpenVDB reads, through which it can be stopped.
class GuardedFile : public std::filebuf {
 public:
  GuardedFile(const Path& path, Progress progress) : progress_(std::move(progress)) {
    open(path, std::ios::in | std::ios::binary);
    size_ = pubseekoff(0, std::ios::end);
  }

  std::streamoff size() const { return size_; }

 protected:
  /// OpenVDB reads as many bytes as a block claims to have before it checks the claim, so a corrupt
  /// block would overrun its buffer. A read longer than the file gives nothing.
  std::streamsize xsgetn(char* bytes, std::streamsize count) override {
    progress_.check();
    return count < 0 || count > size_ ? 0 : std::filebuf::xsgetn(bytes, count);
  }

 private:
  Progress progress_;
  std::streamoff size_;
};

/// Calls `use` with a file's grids. Every failure in either becomes an Error that names the file.
template <class Use>
auto withGrids(const Path& path, const Progress& progress, const Use& use) {
  requireReadable(path);
  openvdb::initialize();
  GuardedFile bytes(path, progress);
  // OpenVDB seldom checks a read, and goes on with rubbish after the end of a truncated file. So
  // everything is read now, from a stream that throws.
  std::istream file(&bytes);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  try {
    checkVdbOutline(file, bytes.size());
    file.seekg(0);
    return use(*openvdb::io::Stream(file, /*delayLoad=*/false).getGrids());
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw fileError(path, error.cause()).atParam(error.param());
  } catch (const std::bad_alloc&) {
    throw fileError(path, "it is corrupt, or too large for the memory");
  } catch (const std::exception& failure) {
    if (file.eof())
      throw fileError(path, "it is truncated or corrupt: it ends before its grids do");
    std::string detail = std::string(failure.what()).substr(0, 200);
    std::ranges::replace_if(
        detail, [](char c) { return c < ' ' || c > '~'; }, '?');
    throw fileError(path, fmt::format("it is corrupt, or not readable by OpenVDB {}: {}",
                                      OPENVDB_LIBRARY_VERSION_STRING, detail));
  }
}

std::vector<VdbGrid> describe(const openvdb::GridPtrVec& grids) {
  std::vector<VdbGrid> described;
  for (const auto& grid : grids) {
    const std::string type = grid->valueType();
    VdbGrid& entry = described.emplace_back(
        VdbGrid{.name = grid->getName(),
                .type = type.starts_with("pt") ? "points" : type,
                .gridClass = openvdb::GridBase::gridClassToString(grid->getGridClass()),
                .voxelSize = fromVdb(grid->voxelSize()),
                .activeVoxels = grid->activeVoxelCount()});
    if (entry.activeVoxels == 0) continue;
    const openvdb::BBoxd box = grid->transform().indexToWorld(grid->evalActiveVoxelBoundingBox());
    entry.bounds = {fromVdb(box.min()), fromVdb(box.max())};
  }
  return described;
}

template <class T, class Source>
T converted(const Source& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(value);
  } else {
    return T(static_cast<float>(value[0]), static_cast<float>(value[1]),
             static_cast<float>(value[2]));
  }
}

/// Inactive values count too: they carry the sign of a level set's interior.
template <class T, class Grid>
SparseGrid<T> copyFrom(const Grid& grid) {
  if (!grid.transform().isLinear()) {
    throw Error(fmt::format("grid '{}' has a frustum transform; resample it to a linear one",
                            grid.getName()));
  }
  SparseGrid<T> copy{.background = converted<T>(grid.background())};
  const openvdb::Mat4d matrix = grid.transform().baseMap()->getAffineMap()->getMat4();
  std::copy_n(matrix.asPointer(), 16, copy.worldFromIndex.getValue());
  for (auto leaf = grid.tree().cbeginLeaf(); leaf; ++leaf) {
    auto& values = copy.leaves[fromVdb(leaf->origin())];
    std::transform(leaf->buffer().data(), leaf->buffer().data() + values.size(), values.begin(),
                   converted<T, typename Grid::ValueType>);
  }
  auto tile = grid.tree().cbeginValueAll();
  for (tile.setMaxDepth(tile.getLeafDepth() - 1); tile; ++tile) {
    const T value = converted<T>(*tile);
    if (tile.getLevel() > 0 && value != copy.background) {
      copy.tiles.at(tile.getLevel() - 1).emplace(fromVdb(tile.getCoord()), value);
    }
  }
  return copy;
}

template <class T, class Single, class Double>
SparseGrid<T> copyEither(const openvdb::GridBase& grid) {
  return grid.isType<Single>() ? copyFrom<T>(static_cast<const Single&>(grid))
                               : copyFrom<T>(static_cast<const Double&>(grid));
}

/// None if it holds neither numbers nor vectors, or has a frustum transform.
std::vector<SparseGrid<float>> componentsOf(const openvdb::GridBase& grid) {
  if (!grid.transform().isLinear()) return {};
  if (grid.isType<openvdb::Vec3SGrid>() || grid.isType<openvdb::Vec3DGrid>()) {
    return splitComponents(copyEither<Vec3f, openvdb::Vec3SGrid, openvdb::Vec3DGrid>(grid));
  }
  std::vector<SparseGrid<float>> components;
  if (grid.isType<openvdb::FloatGrid>() || grid.isType<openvdb::DoubleGrid>()) {
    components.push_back(copyEither<float, openvdb::FloatGrid, openvdb::DoubleGrid>(grid));
  } else if (grid.isType<openvdb::Int32Grid>()) {
    components.push_back(copyFrom<float>(static_cast<const openvdb::Int32Grid&>(grid)));
  }
  return components;
}

template <class Grid, class T>
typename Grid::Ptr copyToVdb(const SparseGrid<T>& source, const std::string& name,
                             const std::function<bool(std::type_identity_t<T>)>& isActive) {
  using Value = typename Grid::ValueType;
  auto grid = Grid::create(converted<Value>(source.background));
  grid->setName(name);
  grid->setCreator("Spindrift");
  openvdb::Mat4d matrix;
  std::copy_n(source.worldFromIndex.getValue(), 16, matrix.asPointer());
  grid->setTransform(openvdb::math::Transform::createLinearTransform(matrix));
  for (size_t i = kTileSides.size(); i-- > 0;) {
    for (const auto& [at, value] : source.tiles[i]) {
      grid->tree().addTile(i + 1, {at.x, at.y, at.z}, converted<Value>(value), isActive(value));
    }
  }
  for (const auto& [at, values] : source.leaves) {
    auto* leaf = grid->tree().touchLeaf({at.x, at.y, at.z});
    for (openvdb::Index i = 0; i < values.size(); ++i) {
      leaf->setValueOnly(i, converted<Value>(values[i]));
      leaf->setActiveState(i, isActive(values[i]));
    }
  }
  return grid;
}

/// Makes the bytes of a file in memory, so that AtomicFile can report a failure to write them.
class Serializer : public openvdb::io::Archive {
 public:
  std::string bytesOf(const openvdb::GridCPtrVec& grids) const {
    std::ostringstream stream(std::ios::binary);
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    Archive::write(stream, grids, /*seekable=*/true);
    std::string bytes = std::move(stream).str();

    // The header has a random identifier. A hash of the contents serves as well.
    const std::string random = getUniqueTag();
    if (const size_t at = bytes.find(random); at != std::string::npos) {
      const std::string hash =
          Hasher().add(std::string_view(bytes).substr(at + random.size())).key().hex();
      for (size_t i = 0, digit = 0; i < random.size(); ++i) {
        if (random[i] != '-') bytes[at + i] = hash.at(digit++);
      }
    }
    return bytes;
  }
};

}  // namespace

void useVdbGrids(const Path& path, const Progress& progress,
                 const std::function<void(const openvdb::GridPtrVec&)>& use) {
  withGrids(path, progress, use);
}

std::vector<VdbGrid> describeVdb(const Path& path) { return withGrids(path, {}, describe); }

Volume readVdb(const Path& path, std::string_view grid, const Progress& progress, bool mayBeEmpty) {
  return withGrids(path, progress, [&](const openvdb::GridPtrVec& grids) {
    const std::vector<VdbGrid> described = describe(grids);
    const size_t chosen = chooseGrid(described, grid, mayBeEmpty);
    const openvdb::GridBase& scalars = *grids[chosen];
    Volume volume{.values = copyEither<float, openvdb::FloatGrid, openvdb::DoubleGrid>(scalars)};
    // A grid that does not say what it is has the background of one or the other.
    const bool levelSet =
        scalars.getGridClass() == openvdb::GRID_LEVEL_SET ||
        (scalars.getGridClass() != openvdb::GRID_FOG_VOLUME && volume.values.background > 0);
    volume.kind = levelSet ? Volume::Kind::LevelSet : Volume::Kind::Fog;
    if (const auto drift = scalars.getMetadata<openvdb::Vec3DMetadata>(kDriftName)) {
      if (drift->value().isFinite()) volume.drift = fromVdb(drift->value());
    }
    const std::optional<size_t> velocity = chooseVelocity(described);
    for (size_t i = 0; i < grids.size(); ++i) {
      if (i == chosen) continue;
      if (i == velocity) {
        volume.velocity = copyEither<Vec3f, openvdb::Vec3SGrid, openvdb::Vec3DGrid>(*grids[i]);
        volume.staggered = grids[i]->getGridClass() == openvdb::GRID_STAGGERED;
      } else if (auto components = componentsOf(*grids[i]); !components.empty()) {
        volume.attributes.push_back({attributeName(described, i), std::move(components)});
      } else {
        progress.warn(
            fmt::format("{}: grid '{}' ({}) is left out: an attribute holds numbers or "
                        "vectors, under a linear transform",
                        path.string(), described[i].name, described[i].type));
      }
    }
    return volume;
  });
}

void writeVdb(const Path& path, const Volume& volume) {
  openvdb::initialize();
  const bool fog = volume.kind == Volume::Kind::Fog;
  const float background = volume.values.background;
  const auto values = copyToVdb<openvdb::FloatGrid>(
      volume.values, fog ? "density" : "surface",
      [&](float value) { return fog ? value != background : std::abs(value) < background; });
  values->setGridClass(fog ? openvdb::GRID_FOG_VOLUME : openvdb::GRID_LEVEL_SET);
  if (const Vec3d& v = volume.drift; v != Vec3d(0)) {
    values->insertMeta(kDriftName, openvdb::Vec3DMetadata({v.x, v.y, v.z}));
  }
  openvdb::GridCPtrVec grids{values};
  if (volume.velocity) {
    const auto velocity =
        copyToVdb<openvdb::Vec3SGrid>(*volume.velocity, "vel", [](const Vec3f&) { return true; });
    velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
    if (volume.staggered) velocity->setGridClass(openvdb::GRID_STAGGERED);
    grids.push_back(velocity);
  }
  for (const auto& [name, components] : volume.attributes) {
    const auto always = [](const auto&) { return true; };
    if (components.size() == 1) {
      grids.push_back(copyToVdb<openvdb::FloatGrid>(components.front(), name, always));
    } else {
      grids.push_back(copyToVdb<openvdb::Vec3SGrid>(joinComponents(components), name, always));
    }
  }
  writeFileAtomically(path, Serializer().bytesOf(grids));
}

}  // namespace spindrift
