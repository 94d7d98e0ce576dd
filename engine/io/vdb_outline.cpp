#include "engine/io/vdb_outline.h"

#include <string>

#include "engine/core/error.h"

namespace spindrift {
namespace {

constexpr int64_t kMagic = 0x56444220;
/// The versions of the format whose headers are laid out as below. Others go to OpenVDB unchecked.
constexpr uint32_t kFirstKnown = 222, kLastKnown = 224;

class Outline {
 public:
  Outline(std::istream& file, int64_t size) : file_(file), size_(size) {}

  void check() {
    if (size_ < 8 || take<int64_t>() != kMagic) throw Error("it is not an OpenVDB file");
    const auto version = take<uint32_t>();
    if (version < kFirstKnown || version > kLastKnown) return;
    skip(8);  // The library's version.
    const bool hasOffsets = take<uint8_t>() != 0;
    skip(36);  // The file's identifier.
    skipMetadata();
    for (auto grids = take<uint32_t>(); grids > 0; --grids) {
      for (int i = 0; i < 3; ++i) takeText();  // Its name, its type, and whose tree it shares.
      skip(16);
      const auto end = take<int64_t>();
      skip(4);  // Its compression.
      skipMetadata();
      takeText();  // The type of its transform.
      if (!hasOffsets) return;
      skip(end > 0 ? end - at_ : -1);
    }
  }

 private:
  void require(int64_t bytes) const {
    if (bytes < 0 || bytes > size_ - at_) {
      throw Error("it is truncated or corrupt: its headers describe more than it holds");
    }
  }

  void skip(int64_t bytes) {
    require(bytes);
    at_ += bytes;
  }

  void read(char* to, int64_t bytes) {
    file_.seekg(at_);
    skip(bytes);
    file_.read(to, bytes);
  }

  template <class T>
  T take() {
    T value = 0;
    read(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  std::string takeText() {
    const auto length = take<uint32_t>();
    require(length);
    std::string text(length, '\0');
    read(text.data(), length);
    return text;
  }

  void skipMetadata() {
    for (auto entries = take<uint32_t>(); entries > 0; --entries) {
      takeText();
      const bool countsLeaves = takeText() == "__delayedload";
      int64_t length = take<uint32_t>();
      if (countsLeaves && length >= 4) {
        require(take<uint32_t>());
        length -= 4;
      }
      skip(length);
    }
  }

  std::istream& file_;
  int64_t size_, at_ = 0;
};

}  // namespace

void checkVdbOutline(std::istream& file, int64_t size) { Outline(file, size).check(); }

}  // namespace spindrift
