#include "engine/core/child_process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <fstream>
#include <memory>
#include <system_error>
#include <thread>

#include "engine/core/error.h"
#include "engine/core/memory.h"

namespace spindrift {
namespace {

enum ChildStatus { kGaveBytes = 0, kGaveError = 3, kFailed = 4 };

Error systemError(std::string_view what) {
  return Error(std::string(what) + ": " + std::generic_category().message(errno));
}

/// The address space that this process has, and half of the memory that it could still take.
rlim_t addressLimit() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages == 0 ? RLIM_INFINITY : pages * getpagesize() + availableMemory() / 2;
}

[[noreturn]] void runChild(const std::function<std::string()>& work, int output, rlim_t seconds,
                           rlim_t addresses) {
  const rlimit noCore{0, 0}, cpu{seconds, seconds}, memory{addresses, addresses};
  setrlimit(RLIMIT_CORE, &noCore);
  setrlimit(RLIMIT_CPU, &cpu);
  setrlimit(RLIMIT_AS, &memory);
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);

  ChildStatus status = kGaveError;
  std::string bytes;
  try {
    bytes = work();
    status = kGaveBytes;
  } catch (const std::bad_alloc&) {
    bytes = "it needs more memory than there is";
  } catch (const std::exception& error) {
    bytes = error.what();
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(output, rest.data(), rest.size());
    if (written <= 0) _exit(kFailed);
    rest.remove_prefix(written);
  }
  _exit(status);
}

int waitFor(pid_t child, const Progress& progress) try {
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    progress.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return status;
} catch (const Cancelled&) {
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  throw;
}

}  // namespace

std::optional<std::string> inChildProcess(const std::function<std::string()>& work, int cpuSeconds,
                                          const Progress& progress) {
  const int output = memfd_create("spindrift", MFD_CLOEXEC);
  if (output < 0) throw systemError("cannot make a file in memory");
  const std::shared_ptr<void> closer(nullptr, [output](void*) { close(output); });
  const rlim_t addresses = addressLimit();
  const pid_t child = fork();
  if (child < 0) throw systemError("cannot start a process");
  if (child == 0) runChild(work, output, cpuSeconds, addresses);

  const int status = waitFor(child, progress);
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : kFailed;
  if (code != kGaveBytes && code != kGaveError) return std::nullopt;
  std::string bytes(lseek(output, 0, SEEK_END), '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(output, &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (got <= 0) throw systemError("cannot read a process's result");
    done += got;
  }
  if (code == kGaveError) throw Error(bytes);
  return bytes;
}

}  // namespace spindrift
