from hypothesis import given
from hypothesis import strategies as st

from fr_trajet.gazetteer.packed import PackedSet

WORDS = st.text("abé東", min_size=1, max_size=3)


@given(st.sets(WORDS), WORDS | st.just(""))
def test_it_holds_what_a_set_does(words, other):
    packed = PackedSet("\n".join(sorted(words)).encode())
    assert list(packed) == sorted(words) and all(word in packed for word in words)
    assert (other in packed) == (other in words)
