/* A command of zebra's that lists a table in pages, for `show route`.
 *
 *   show savin routes VRF MODE PREFIX [after PREFIX]
 *
 * zebra's own listings are built whole in memory while all routing waits. This one
 * answers with a JSON array of at most a few hundred {"prefix", "routes"}, and the
 * caller asks again, after the last of them, until it gets none.
 *
 *   within    The routes in PREFIX.
 *   labelled  Those of them for which LDP has a label.
 *   matching  The longest match for PREFIX, in one page.
 *   totals    One row of counts, for the whole table of PREFIX's family. */
#pragma once

void listing_install_command(void);
