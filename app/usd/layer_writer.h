// From Layer messages to a file. It authors specs directly, so no stage is composed.
#pragma once

#include <pxr/usd/sdf/layer.h>

#include <list>

#include "app/usd/complaints.h"
#include "app/usd/values.h"
#include "engine/io/usd/messages.h"

namespace spindrift::usd {

class LayerWriter {
 public:
  /// Saves an instalment. The path's extension chooses the format. Throws an Error.
  void write(const Layer& layer, Complaints& complaints);

  bool expectsMore() const { return static_cast<bool>(file_); }

 private:
  std::list<Values> values_;  ///< of each instalment, which the file may still point into
  pxr::SdfLayerRefPtr file_;
};

}  // namespace spindrift::usd
