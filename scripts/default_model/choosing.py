"""Choose the text that the teacher labels. It is slow, so it reads where the student is unsure."""

import random
from collections import Counter
from pathlib import Path

import lexicons
import sources
import standard
from labels import Labelled
from segmenter import Segmenter

# Each source's share of the teacher's time. Any other has the last one.
SHARES = {"fiction_republican": 18, "fiction_mingqing": 11, "commonvoice": 8, "medical_exams": 7}
SHARES |= dict.fromkeys(["wiki_2019", "wiki_cmrc2018"], 6)
SHARES |= dict.fromkeys(["fiction_scp", "game_cataclysm", "chat_emollm", "finance_fineva"], 5)
SHARES |= dict.fromkeys(["wiki_drcd", "science_csl"], 5)
SHARES |= dict.fromkeys(["essay_zhuziqing", "fiction_luxun", "tech_lctt", "tatoeba"], 4)
SHARES |= dict.fromkeys(["chat_oasst", "commonvoice_cc0", "law_prc", "review_asap"], 3)
SHARES |= dict.fromkeys(["chat_xpersona", "howto_howtocook", "medical_tico19", "dialog_kdconv"], 2)
OTHER_SHARE = 1
LEAST_DOUBT, MOST_DOUBT = 0.004, 0.06  # tags need easy text too, and the hardest is often garbled
NEW_WORD = 0.5  # the doubt that a listed word adds, if the tagger has no example of it
PERSON = 0.4  # and the doubt that a rare word adds, if the student takes it for a person
LEAST_COUNTS = dict(zip(sources.TERM_LISTS, [2, 5, 2, 500], strict=True))


def _is_prose(text: str) -> bool:
    return len(text) > 2 and sum(map(len, sources.HAN.findall(text))) > 0.6 * len(text)


def sentences(root: Path, characters: int, labelled: list[Labelled]) -> list[str]:
    student, chance, chosen = Segmenter(tag_set="pku"), random.Random(0), []
    done = {sentence.text for sentence in labelled}
    seen = Counter(word for sentence in labelled for word in standard.simplified_words(sentence))
    untagged = {word for word in lexicons.cedict_kinds(root) if seen[word] < 2}

    def priority(text: str) -> float:
        text = sources.simplified(text)
        doubt = sum(1 - sure + NEW_WORD * (w in untagged) for w, sure in student.confidence(text))
        doubt += PERSON * sum(tag == "nr" and seen[w] < 2 for w, tag in student.tag(text))
        return (min(doubt / (len(text) + 8), MOST_DOUBT) + LEAST_DOUBT) * chance.uniform(0.3, 1)

    names = sources.raw_files(root)
    shares = [SHARES.get(Path(name).name.partition(".")[0], OTHER_SHARE) for name in names]
    for name, share in zip(names, shares, strict=True):
        left = characters * share / sum(shares)
        texts = filter(_is_prose, dict.fromkeys(sources.pieces(root, name)))
        texts = (text for text in texts if sources.unspaced(text) not in done)
        for text in sorted(texts, key=priority, reverse=True):
            if (left := left - len(text)) < 0:
                break
            chosen.append(text)
    return chosen


def terms(root: Path) -> list[str]:
    """The technical terms that are in use, and that the first teacher did not see."""
    return [
        word
        for name, least in LEAST_COUNTS.items()
        for word, count in lexicons.counts(root, Path(name).name).items()
        if count >= least and len(word) < 8 and sources.HAN.fullmatch(word)
        if word not in lexicons.cut_alone(root)
    ]
