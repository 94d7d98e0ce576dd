#include "engine/core/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

#include "engine/core/error.h"

namespace spindrift {
namespace {

Error lastError(const std::filesystem::path& path, const std::string& what) {
  return fileError(path, what + ": " + std::generic_category().message(errno));
}

}  // namespace

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) throw lastError(path, "cannot be opened");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor tryLock(const std::filesystem::path& path) {
  Descriptor file(path, O_RDWR | O_CREAT);
  struct flock whole {
    .l_type = F_WRLCK, .l_whence = SEEK_SET
  };
  if (fcntl(file.number(), F_OFD_SETLK, &whole) == 0) return file;
  if (errno != EAGAIN && errno != EACCES) throw lastError(path, "cannot be locked");
  return Descriptor();
}

bool isHeld(const std::filesystem::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock whole {
    .l_type = F_RDLCK, .l_whence = SEEK_SET
  };
  return file && fcntl(file.number(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

void appendToFile(const std::filesystem::path& path, std::string_view text) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_APPEND);
  if (write(file.number(), text.data(), text.size()) != std::ssize(text)) {
    throw lastError(path, "cannot be written");
  }
}

}  // namespace spindrift
