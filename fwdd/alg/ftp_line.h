/* The lines of FTP that announce where a data connection is to go: PORT and 227
 * (RFC 959), EPRT and 229 (RFC 2428). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FTP_ENDPOINT_TEXT_SIZE 64

struct ftp_endpoint {
	unsigned start, size; /* of its text, within the line */
	char delimiter;       /* ',' in PORT and 227 */
	uint8_t family;       /* 0 in 229, which has no address */
	uint8_t address[16];
	uint16_t port;
};

/* `line` is a string, without its end of line. */
bool ftp_asks_for_passive(const char *line);
bool ftp_starts_transfer(const char *line);
bool ftp_read_command(const char *line, struct ftp_endpoint *endpoint);
bool ftp_read_reply(const char *line, struct ftp_endpoint *endpoint);

/* Writes the endpoint in the form in which it was read, and returns the length. */
unsigned ftp_write_endpoint(const struct ftp_endpoint *endpoint, char text[FTP_ENDPOINT_TEXT_SIZE]);
