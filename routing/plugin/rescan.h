/* A command that makes zebra take up the namespace of a VRF that it has passed over.
 *
 *   savin rescan VRF
 *
 * Linux gives a new namespace the id of one that has gone. zebra may still hold a
 * nameless VRF for that id, and then ignores the new one. */
#pragma once

void rescan_install_command(void);
