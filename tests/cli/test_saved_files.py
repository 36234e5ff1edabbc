"""Whole configurations, mostly of statements that Savin lacks, lose nothing on their way through.

SAVIN_CORPUS may name a folder of further files to try, such as your own.
"""

import os
import re
import subprocess
from contextlib import suppress
from ipaddress import ip_interface
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
FOLDERS = [PROJECT / "tests/fixtures/saved", *filter(None, [os.getenv("SAVIN_CORPUS")])]
FILES = [file for folder in FOLDERS for file in sorted(Path(folder).iterdir())
         if file.suffix in (".conf", ".set")]
TOKEN = re.compile(r'/\*.*?\*/|#[^\n]*|"(?:[^"\\]|\\.)*"|[{};\n]|[^\s{};]+', re.S)
NOT_WORDS = ("[", "]", "inactive:", "protect:", "replace:")

each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def savin(*arguments, text):
    return subprocess.run(["savin", *arguments, "-"], input=text, capture_output=True, text=True)


def convert(text, syntax):
    result = savin("convert", "--to", syntax, text=text)
    assert result.returncode == 0, result.stderr
    return result.stdout


def one_spelling(word):
    word = word.strip('"').removeprefix("0.0.0.")
    with suppress(ValueError):
        return str(ip_interface(word))
    return word.removesuffix(".0")


def statements(text):
    """Each statement as its levels and its own words, read with no knowledge of Junos."""
    levels, edited, words = [], [], []
    for token in TOKEN.findall(re.sub(r"(?m)^(\{\S+\}|\S+@\S+[>#] .*)$", "", text) + "\n"):
        if token == "{":
            levels.append(words)
        elif token == "}":
            levels.pop()
        elif token not in ";\n":
            if token not in NOT_WORDS and not token.startswith(("#", "/*")):
                words.append(one_spelling(token))
            continue
        elif levels and words:
            yield sum(levels, []), words
        elif words[:1] == ["set"]:
            yield edited + words[1:2], words[2:]
        elif words[:1] in (["edit"], ["top"]):
            edited = edited + words[1:] if words[0] == "edit" else []
        elif token == ";" and words:
            yield [], words
        words = []


@each_file
def test_no_statement_is_lost_and_none_is_made_up(file):
    text = file.read_text()
    written = list(statements(text))
    printed = [level + words for level, words in statements(convert(text, "set"))]
    assert written
    for level, words in written:
        kept = {word for line in printed if line[:len(level)] == level for word in line}
        assert kept >= set(words), " ".join(level + words)
    vocabulary = {word for level, words in written for word in level + words} | {"unit", "0"}
    assert {word for line in printed for word in line} <= vocabulary


@each_file
@pytest.mark.parametrize("syntax", ["text", "xml", "json"])
def test_set_commands_survive_every_syntax(file, syntax):
    commands = convert(file.read_text(), "set")
    assert convert(convert(commands, syntax), "set") == commands


@each_file
def test_the_rest_commits_after_the_advised_deactivations(file):
    text = file.read_text()
    advice = re.findall(r"(?m)^deactivate .*\n", savin("check", text=text).stdout)
    result = savin("check", text=f"{text}\ntop\n{''.join(advice)}")
    assert result.returncode == 0, result.stderr


def test_lists_whose_order_matters_keep_it():
    commands = convert((FOLDERS[0] / "branch.conf").read_text(), "set")
    for keyword, values in [("import-rib", ["inet.0", "b.inet.0", "a.inet.0"]),
                            ("proposals", ["z", "a"]),
                            ("commands", ['"show z"', '"show a"']),
                            ("authentication-order", ["tacplus", "password"])]:
        assert re.findall(rf"(?m) {keyword} (.*)$", commands) == values
    assert commands.index("term z") < commands.index("term a")
