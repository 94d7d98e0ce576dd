#include "engine/core/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/core/error.h"

namespace spindrift {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(const fs::path& target) : target_(target) {
  std::error_code status;
  // Writing through a link updates the file that it points to.
  if (fs::is_symlink(target, status) && fs::exists(target, status)) target_ = fs::canonical(target);
  // Another program may remove the old file at any moment, as when it evicts a cache entry.
  const fs::file_status old = fs::status(target_, status);
  if (fs::is_directory(old)) fail(EISDIR);
  if (fs::exists(old)) {
    if (!fs::is_regular_file(old)) throw fileError(target_, "is not an ordinary file");
    if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) fail(errno);
  }
  if (target_.has_parent_path()) {
    fs::create_directories(target_.parent_path(), status);
    if (status) fail(status.value());
  }
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = target_.parent_path() /
                 fmt::format(".partial-{}-{}{}", getpid(), attempt, target_.extension().string());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail(errno);
  }
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  if (fsync(descriptor_) != 0) fail(errno);
  commitUnsynced();
}

void AtomicFile::commitUnsynced() {
  struct stat old {};
  if (stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 07777);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void AtomicFile::fail(int errorNumber) const {
  throw fileError(target_, "cannot be written: " + std::generic_category().message(errorNumber));
}

void writeFileAtomically(const fs::path& target, std::string_view bytes) {
  AtomicFile file(target);
  file.write(bytes);
  file.commit();
}

}  // namespace spindrift
