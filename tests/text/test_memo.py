from fr_trajet.text.memo import LONGEST_WORD, MAX_WORDS, WordMemo


def test_a_word_is_worked_out_once():
    asked = []
    memo = WordMemo(lambda word: asked.append(word) or len(word))
    assert [memo[word] for word in ("gare", "de", "gare")] == [4, 2, 4] and asked == ["gare", "de"]


def test_its_memory_is_bounded():
    memo, long = WordMemo(len), "a" * (LONGEST_WORD + 1)
    assert memo[long] == len(long) and not memo
    assert all(memo[word] == len(word) for word in map(str, range(2 * MAX_WORDS + 1)))
    assert 0 < len(memo) <= MAX_WORDS
