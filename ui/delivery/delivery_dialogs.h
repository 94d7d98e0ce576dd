// Asks what to publish, and what to submit.
#pragma once

#include <optional>

#include "engine/pipeline/farm/farm.h"
#include "engine/pipeline/publishing/follow_up.h"
#include "engine/pipeline/publishing/publish.h"

class QSettings;
class QWidget;

namespace spindrift {

class OpenScene;

struct PublishOrder {
  PublishOptions options;
  FollowUp followUp;
  SubmitOptions farm;
};

struct SubmitOrder {
  SubmitOptions options;
  std::optional<Node> output;  ///< to add first, to a scene that has no output node
};

/// Each remembers in `settings` what is likely to be wanted again.
std::optional<PublishOrder> askToPublish(const OpenScene& scene, QSettings& settings,
                                         QWidget* parent);
std::optional<SubmitOrder> askToSubmit(const OpenScene& scene, QSettings& settings,
                                       QWidget* parent);

}  // namespace spindrift
