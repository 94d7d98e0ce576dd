#include "engine/pipeline/farm/receipts.h"

#include <algorithm>

#include "engine/core/archive.h"
#include "engine/core/atomic_file.h"
#include "engine/core/read_file.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

struct Receipt {
  struct File {
    std::string path;
    uint64_t bytes = 0;
    int64_t written = 0;

    bool operator==(const File&) const = default;
    auto fields() { return std::tie(path, bytes, written); }
  };

  int64_t format = 1;
  Key key;
  std::vector<File> files;

  auto fields() { return std::tie(format, key, files); }
};

Receipt::File fileNow(const fs::path& path) {
  std::error_code missing;
  return {path, fs::file_size(path, missing),
          fs::last_write_time(path, missing).time_since_epoch().count()};
}

}  // namespace

fs::path Receipts::pathOf(const Subject& subject) const {
  return folder_ / Hasher().add(subject.file.native()).add(subject.part).key().hex();
}

bool Receipts::hold(const Subject& subject, const Key& key) const try {
  const fs::path path = pathOf(subject);
  if (std::error_code ignored; !fs::exists(path, ignored)) return false;
  const auto receipt = fromBytes<Receipt>(readBytes(path));
  return receipt.key == key && std::ranges::all_of(receipt.files, [](const Receipt::File& file) {
           return file == fileNow(file.path);
         });
} catch (const Error&) {
  return false;  // The file is made again, and its receipt with it.
}

void Receipts::record(const Subject& subject, const Key& key,
                      std::span<const fs::path> written) const {
  Receipt receipt{.key = key};
  for (const fs::path& path : written) receipt.files.push_back(fileNow(fs::absolute(path)));
  AtomicFile file(pathOf(subject));
  file.write(toBytes(receipt));
  file.commitUnsynced();
}

}  // namespace spindrift
