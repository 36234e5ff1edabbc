#include "fwdd/alg/ftp_line.h"

#include "common/ip.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERB_SIZE 5 /* with its space */

/* Each of these returns where the text that it read ends, or NULL. The first two pass NULL on. */

static const char *read_char(const char *text, char wanted)
{
	return text && *text == wanted ? text + 1 : NULL;
}

static const char *read_number(const char *text, unsigned long most, unsigned *number)
{
	if (!text || !isdigit((unsigned char)*text))
		return NULL;

	char *end;
	unsigned long value = strtoul(text, &end, 10);
	*number = value;
	return value <= most ? end : NULL;
}

/* h1,h2,h3,h4,p1,p2 */
static const char *read_bytes(const char *text, struct ftp_endpoint *endpoint)
{
	unsigned bytes[6] = {0};

	for (unsigned i = 0; i < 6; i++)
		text = read_number(i ? read_char(text, ',') : text, UINT8_MAX, &bytes[i]);
	*endpoint = (struct ftp_endpoint){.delimiter = ',',
	                                  .family = AF_INET,
	                                  .address = {bytes[0], bytes[1], bytes[2], bytes[3]},
	                                  .port = bytes[4] << 8 | bytes[5]};
	return text;
}

/* FAMILY|ADDRESS, or | alone */
static const char *read_address(const char *text, struct ftp_endpoint *endpoint)
{
	char address[INET6_ADDRSTRLEN] = "";

	if (*text == endpoint->delimiter)
		return text + 1;
	if ((*text != '1' && *text != '2') || text[1] != endpoint->delimiter)
		return NULL;

	const char *start = text + 2, *end = strchrnul(start, endpoint->delimiter);
	if (end - start >= (long)sizeof address)
		return NULL;
	memcpy(address, start, end - start);
	endpoint->family = *text == '1' ? AF_INET : AF_INET6;
	return inet_pton(endpoint->family, address, endpoint->address) == 1 ? end : NULL;
}

/* |FAMILY|ADDRESS|PORT| */
static const char *read_fields(const char *text, struct ftp_endpoint *endpoint)
{
	char delimiter = *text;
	unsigned port = 0;

	*endpoint = (struct ftp_endpoint){.delimiter = delimiter};
	if (!ispunct((unsigned char)delimiter) || delimiter == ',')
		return NULL;
	text = read_char(read_address(text + 1, endpoint), delimiter);
	text = read_char(read_number(text, UINT16_MAX, &port), delimiter);
	endpoint->port = port;
	return text;
}

static bool read_at(const char *line, const char *start,
                    const char *(*read)(const char *, struct ftp_endpoint *),
                    struct ftp_endpoint *endpoint)
{
	const char *end = read(start, endpoint);

	if (!end)
		return false;
	endpoint->start = start - line;
	endpoint->size = end - start;
	return true;
}

static bool starts_with(const char *line, const char *word)
{
	return strncasecmp(line, word, strlen(word)) == 0;
}

bool ftp_asks_for_passive(const char *line)
{
	return starts_with(line, "PASV") || starts_with(line, "EPSV");
}

bool ftp_starts_transfer(const char *line)
{
	return starts_with(line, "125 ") || starts_with(line, "150 ");
}

bool ftp_read_command(const char *line, struct ftp_endpoint *endpoint)
{
	if (starts_with(line, "PORT "))
		return read_at(line, line + VERB_SIZE, read_bytes, endpoint);
	return starts_with(line, "EPRT ") &&
	       read_at(line, line + VERB_SIZE, read_fields, endpoint) && endpoint->family;
}

bool ftp_read_reply(const char *line, struct ftp_endpoint *endpoint)
{
	const char *bracket = strchr(line, '(');

	/* Not every server puts these numbers in brackets (RFC 1123, 4.1.2.6). */
	if (starts_with(line, "227 "))
		return read_at(line, line + 4 + strcspn(line + 4, "0123456789"), read_bytes,
		               endpoint);
	return starts_with(line, "229 ") && bracket &&
	       read_at(line, bracket + 1, read_fields, endpoint);
}

unsigned ftp_write_endpoint(const struct ftp_endpoint *endpoint, char text[FTP_ENDPOINT_TEXT_SIZE])
{
	const uint8_t *byte = endpoint->address;
	char bar = endpoint->delimiter;

	if (bar == ',')
		return snprintf(text, FTP_ENDPOINT_TEXT_SIZE, "%u,%u,%u,%u,%u,%u", byte[0], byte[1],
		                byte[2], byte[3], endpoint->port >> 8, endpoint->port & 0xff);
	if (!endpoint->family)
		return snprintf(text, FTP_ENDPOINT_TEXT_SIZE, "%c%c%c%u%c", bar, bar, bar,
		                endpoint->port, bar);
	return snprintf(text, FTP_ENDPOINT_TEXT_SIZE, "%c%c%c%s%c%u%c", bar,
	                endpoint->family == AF_INET ? '1' : '2', bar,
	                ip_address_text(endpoint->family, byte).text, bar, endpoint->port, bar);
}
