/* The thread that takes the workers' journals to savin-logd. Only it ever waits for logd. */
#pragma once

#include "fwdd/pipeline.h"

void courier_start(struct pipeline *pipeline, unsigned workers);
