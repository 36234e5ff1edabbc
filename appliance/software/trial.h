/* The first boot of an image. The initramfs has started watchdogs, which nobody feeds:
 * unless the router turns out healthy, they reset the machine into the old image. */
#pragma once

/* Returns once the running image is the current one, and the watchdogs are stopped. */
void trial_await_health(void);
