// spindrift-usd: reads and writes USD for Spindrift, which starts it and talks to it in the
// messages of engine/io/usd/messages.h. It ends when Spindrift hangs up, or has asked nothing for a
// while.
#include <poll.h>
#include <pxr/pxr.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <optional>

#include "app/usd/complaints.h"
#include "app/usd/layer_writer.h"
#include "app/usd/stage_reader.h"
#include "engine/core/archive.h"

// The rest of Error is in the engine's library, which this program cannot link.
spindrift::Error::Error(std::string cause) : cause_(std::move(cause)), message_(cause_) {}

namespace spindrift::usd {
namespace {

/// A stage stays open this many milliseconds, for the next frame.
constexpr int kPatience = 5000;

bool receive(void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t got = recv(kSocket, static_cast<char*>(bytes) + done, size - done, 0);
    if (got <= 0) return false;
    done += got;
  }
  return true;
}

bool transmit(const void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t sent =
        send(kSocket, static_cast<const char*>(bytes) + done, size - done, MSG_NOSIGNAL);
    if (sent <= 0) return false;
    done += sent;
  }
  return true;
}

class Server {
 public:
  Answer answer(const std::string& question) try {
    complaints_.take();
    return std::visit(*this, fromBytes<Question>(question));
  } catch (const std::bad_alloc&) {
    return Failure{"it needs more memory than there is"};
  } catch (const std::exception& error) {
    return Failure{error.what()};
  }

  /// In milliseconds. A layer that is half written waits for ever.
  int patience() const { return writer_.expectsMore() ? -1 : kPatience; }

  Answer operator()(const Layer& layer) {
    writer_.write(layer, complaints_);
    return Written();
  }
  Answer operator()(const AskFiles& ask) { return filesOf(ask.path); }
  Answer operator()(const AskOutline& ask) { return opened(ask.path).outline(); }
  Answer operator()(const AskShapes& ask) { return opened(ask.path).shapes(ask); }

 private:
  StageReader& opened(const std::string& path) {
    if (!stage_ || stage_->path() != path) stage_.emplace(path, complaints_);
    return *stage_;
  }

  Complaints complaints_;
  LayerWriter writer_;
  std::optional<StageReader> stage_;
};

void serve(Server& server) {
  pollfd waiting{kSocket, POLLIN, 0};
  for (int patience = -1; poll(&waiting, 1, patience) > 0; patience = server.patience()) {
    uint64_t size = 0;
    if (!receive(&size, sizeof size)) return;
    std::string bytes(size, 0);
    if (!receive(bytes.data(), size)) return;
    bytes = toBytes(server.answer(bytes));
    size = bytes.size();
    if (!transmit(&size, sizeof size) || !transmit(bytes.data(), size)) return;
  }
}

}  // namespace
}  // namespace spindrift::usd

int main(int count, char** words) try {
  if (count == 2 && std::strcmp(words[1], "--version") == 0) {
    std::printf("OpenUSD %d.%02d\n", PXR_MINOR_VERSION, PXR_PATCH_VERSION);
    return 0;
  }
  if (count != 2 || std::strcmp(words[1], spindrift::usd::kProtocol) != 0) {
    std::fputs("spindrift-usd is started by the Spindrift that it was built with\n", stderr);
    return 2;
  }
  spindrift::usd::Server server;
  serve(server);
  _exit(0);  // Taking a large stage apart would only keep Spindrift waiting.
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
