/* A command that makes zebra look again for the namespaces of VRFs.
 *
 *   savin rescan
 *
 * zebra asks Linux for a new namespace's id on a socket that also hears of neighbours
 * and addresses. If such news comes before the answer, it gives the namespace up. */
#pragma once

void rescan_install_command(void);
