#!/bin/sh
# Usage: embed.sh OUTPUT NAME FILE...
# Writes the C array that savin_embed describes.
set -eu
output=$1
name=$2
shift 2
{
	echo "const char *const ${name}[] = {"
	for file; do
		echo "\"${file##*/}\","
		sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' "$file"
		echo ,
	done
	echo "0};"
} >"$output"
