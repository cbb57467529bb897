import re
import shutil
import zipfile

import pytest

from arena.audit.sources import TUTORIAL_BOT, SourceReader, same_content, same_source
from arena.authoring.new import write_starter_bot
from tests import tutorial
from tests.harness import ROOT

# Each is added to the kit's strategy. Every name that a copier would change starts with `my_`.
BODY = """
    my_total = 0; // so far
    for (my_i = 0; my_i < my_count; my_i += 1) {
        if (my_prices[my_i] > my_limit && my_total % 2 == 0) { my_total -= my_prices[my_i] / 3; }
        else { my_total += my_prices[my_i] * my_limit - my_i; }
    }
    if (my_total < my_limit * my_count) { return my_limit - my_total + my_prices[0]; }
    return my_total * my_total / (my_count + 1);
}
"""
C_LOOP = "for (my_i = 0; my_i < my_count; my_i += 1)"
OWN_CODE = {
    "python": (
        "strategy.py",
        '''
def my_value(my_prices, my_count, my_limit):
    """So far."""
    my_total = 0  # so far
    for my_i in range(my_count):
        if my_prices[my_i] > my_limit and my_total % 2 == 0:
            my_total -= my_prices[my_i] / 3
        else:
            my_total += my_prices[my_i] * my_limit - my_i
    if my_total < my_limit * my_count:
        return my_limit - my_total + my_prices[0]
    return my_total * my_total / (my_count + 1)
''',
    ),
    "cpp": (
        "strategy.hpp",
        "int my_value(int *my_prices, int my_count, int my_limit) { int my_i, my_total;" + BODY,
    ),
    "java": (
        "src/main/java/bot/Strategy.java",
        "class my_Own { int my_i, my_total;\n"
        "int my_value(int[] my_prices, int my_count, int my_limit) {" + BODY + "}",
    ),
    "typescript": (
        "src/strategy.ts",
        "function my_value(my_prices: number[], my_count: number, my_limit: number) {\n"
        "let my_i, my_total;" + BODY,
    ),
    "go": (
        "strategy.go",
        "func my_value(my_prices []int, my_count, my_limit int) int { var my_total int;"
        + BODY.replace(C_LOOP, "for my_i := range my_count").replace("\n        else", " else"),
    ),
    "rust": (
        "src/strategy.rs",
        "fn my_value(my_prices: &[usize], my_count: usize, my_limit: usize) -> usize { let mut"
        + BODY.replace(C_LOOP, "for my_i in 0..my_count"),
    ),
}


@pytest.fixture(scope="module")
def reader():
    return SourceReader()


def kit(folder, language="python", added=""):
    write_starter_bot(folder, language)
    with (folder / OWN_CODE[language][0]).open("a") as file:
        file.write(f"\n{added}")
    return folder


def disguised(code, language):
    code = re.sub(r"my_(\w+)", lambda name: f"{name[1][::-1]}X", code)
    code = code.replace("so far", "for (all) we + know").replace("So far.", "Mine.\n    All mine.")
    if language == "python":
        return re.sub(r"return (.*)", r"return (\n  \1\n)", code).replace("    ", "\t")
    return code.replace(" {", " { /* mine */\n\n").replace(", ", ",\n").replace(" * ", "*")


def flagged(reader, *bots, author=str):
    sources = {bot.name: reader.read(bot) for bot in bots}
    return list(same_content(sources)), dict(same_source(sources, author))


@pytest.mark.parametrize("language", OWN_CODE)
def test_a_disguised_copy_is_found_with_its_lines(reader, tmp_path, language):
    file, code = OWN_CODE[language]
    ada, plain = kit(tmp_path / "ada", language, code), kit(tmp_path / "plain", language)
    bob = kit(tmp_path / "bob", language, disguised(code, language))
    content, source = flagged(reader, ada, bob, plain)
    assert not content
    assert list(source) == [("ada", "bob")]
    assert min(source["ada", "bob"].shares) > 0.9
    (passage,), kit_lines = source["ada", "bob"].passages[0], (plain / file).read_text().count("\n")
    assert passage.file == file
    assert kit_lines < passage.first_line < passage.last_line - 5


@pytest.mark.parametrize("language", OWN_CODE)
def test_kits_with_a_changed_number_are_not_copies(reader, tmp_path, language):
    bots = [kit(tmp_path / name, language) for name in ("ada", "bob", "cy", "dee")]
    for bot in bots[:2]:
        file = bot / OWN_CODE[language][0]
        file.write_text(re.sub(r"\b3\b", "2", text := file.read_text()))
        assert file.read_text() != text
    assert flagged(reader, *bots) == ([], {})


def test_no_step_of_the_tutorial_is_evidence(reader, tmp_path):
    bots = [kit(tmp_path / name) for name in ("ada", "bob")]
    for edit in tutorial.edits():
        for bot in bots:
            edit.apply(bot)
        assert reader.read(bots[0]).is_given_code
        assert flagged(reader, *bots) == ([], {})
    followed, shipped = ((bot / "strategy.py").read_text() for bot in (bots[0], TUTORIAL_BOT))
    assert followed.rstrip() == shipped.rstrip()


def test_a_small_edit_is_no_evidence(reader, tmp_path):
    old = "plant.number + plant.powers"
    new = f"{old} + 8 * (plant.burns == 0)"
    bots = [kit(tmp_path / name) for name in ("ada", "bob")]
    for file in (bot / "strategy.py" for bot in bots):
        file.write_text(file.read_text().replace(old, new))
    assert reader.read(bots[0]).own_tokens
    assert flagged(reader, *bots) == ([], {})


def test_a_kit_that_loads_hidden_code_is_not_taken_for_the_kit(reader, tmp_path):
    assert not reader.read(kit(tmp_path / "ada", added=f"exec('{'a' * 4000}')")).is_given_code
    bob = kit(tmp_path / "bob", added="exec(open('own.txt').read())")
    (bob / "own.txt").write_text("print()")
    assert not reader.read(bob).is_given_code


@pytest.mark.parametrize(
    "given",
    ["sample_bots/planner", *(f"arena/audit/earlier_kits/{kit}" for kit in ("cpp", "go", "rust"))],
)
def test_shipped_bots_and_earlier_kits_are_no_evidence(reader, tmp_path, given):
    bots = [shutil.copytree(ROOT / given, tmp_path / name) for name in ("ada", "bob")]
    assert flagged(reader, *bots) == ([], {})


def test_the_same_files_are_found_under_another_name_and_in_a_zip(reader, tmp_path):
    ada = shutil.copytree(ROOT / "tests/perl_bot", tmp_path / "ada")
    with zipfile.ZipFile(bob := tmp_path / "bob.zip", "w") as archive:
        archive.write(ada / "bot.pl", "bob/bot.pl")
        archive.writestr("bob/bot.yaml", "name: bob\nrun: perl bot.pl\n")
    assert flagged(reader, ada, bob)[0] == [("ada", "bob.zip")]


def test_unrelated_programs_are_not_copies(reader, tmp_path):
    files = sorted((ROOT / "arena/schedule").glob("*.py"))[:6]
    bots = [kit(tmp_path / file.stem, added=file.read_text()) for file in files]
    assert flagged(reader, *bots) == ([], {})


def test_code_that_most_of_the_class_has_is_no_evidence(reader, tmp_path):
    code = OWN_CODE["python"][1]
    bots = [kit(tmp_path / f"bot{n}", added=f"{code}\n# {n}") for n in range(6)]
    assert flagged(reader, *bots) == ([], {})
    assert len(flagged(reader, *bots[:5])[1]) == 10


def test_files_that_are_not_plain_text_do_no_harm(reader, tmp_path):
    code = OWN_CODE["python"][1]
    ada, bob = kit(tmp_path / "ada", added=code), kit(tmp_path / "bob")
    (bob / "own.py").write_text(f"# é\n{code}", encoding="utf-16", newline="\r\n")
    (bob / "empty.go").touch()
    (bob / "video.ts").write_bytes(bytes(range(256)))
    (bob / "table.hpp").write_text("1," * 200_000)
    assert list(flagged(reader, ada, bob)[1]) == [("ada", "bob")]
    assert reader.read(bob).unread == ["table.hpp"]
