from hypothesis import given
from hypothesis import strategies as st

from fr_trajet.gazetteer.packed import PackedSet

WORDS = st.text("abé東", min_size=1, max_size=3)


@given(st.sets(WORDS), WORDS | st.just(""))
def test_it_holds_what_a_set_does(words, other):
    packed = PackedSet("\n".join(sorted(words)).encode())
    assert list(packed) == sorted(words) and all(word in packed for word in words)
    assert (other in packed) == (other in words)


def test_it_finds_the_line_of_each_of_many_words():
    words = [f"{number:03}" for number in range(1, 300)]
    packed = PackedSet("\n".join(words[::2]).encode())
    assert [packed.find(word) for word in words[::2]] == list(range(150))
    assert not any(word in packed for word in ("000", *words[1::2], "999"))
