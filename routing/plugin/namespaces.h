/* Commands that see zebra safely through the coming and going of VRFs' namespaces.
 *
 *   [no] savin listen VRF
 *
 * zebra applies news from a namespace that has just gone to whichever link of the default
 * one has the same index. So it must stop listening to a namespace before that goes.
 *
 *   savin rescan VRF
 *
 * Linux gives a new namespace the id of one that has gone. zebra may still hold a
 * nameless VRF for that id, and then ignores the new one. */
#pragma once

void namespaces_install_commands(void);
