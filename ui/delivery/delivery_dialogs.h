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

/// Each remembers in `settings` what is likely to be wanted again.
std::optional<PublishOrder> askToPublish(const OpenScene& scene, QSettings& settings,
                                         QWidget* parent);
std::optional<SubmitOptions> askToSubmit(const OpenScene& scene, QSettings& settings,
                                         QWidget* parent);

}  // namespace spindrift
