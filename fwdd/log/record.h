/* Events as the records of logging/protocol.h, with an SRX's tags, fields and wording. */
#pragma once

#include "common/channel.h"
#include "fwdd/log/journal.h"

json_t *event_record(const struct event *event);
json_t *loss_record(uint64_t count);
