"""What the tags of two common tag sets mean, in English and in Chinese."""

UNIVERSAL = {
    "ADJ": "adjective 形容词",
    "ADP": "preposition or postposition 介词、方位词",
    "ADV": "adverb 副词",
    "AUX": "auxiliary, copula or aspect marker 助动词、系词、时态助词",
    "CCONJ": "coordinating conjunction 并列连词",
    "DET": "determiner 限定词",
    "INTJ": "interjection 叹词",
    "NOUN": "noun or classifier 名词、量词",
    "NUM": "number 数词",
    "PART": "particle or affix 助词、词缀",
    "PRON": "pronoun 代词",
    "PROPN": "proper noun 专有名词",
    "PUNCT": "punctuation 标点",
    "SCONJ": "subordinating conjunction, or 的 after a clause 从属连词",
    "SYM": "symbol or emoji 符号",
    "VERB": "verb 动词",
    "X": "foreign word, address or other 外文、其他",
}

PEKING = {
    "a": "adjective 形容词",
    "ad": "adjective as adverbial 副形词",
    "an": "adjective as noun 名形词",
    "b": "distinguishing word 区别词",
    "c": "conjunction 连词",
    "d": "adverb 副词",
    "e": "interjection 叹词",
    "f": "direction 方位词",
    "h": "prefix 前接成分",
    "i": "idiom 成语",
    "j": "abbreviation 简称",
    "k": "suffix 后接成分",
    "l": "set phrase 习用语",
    "m": "number 数词",
    "n": "noun 名词",
    "nr": "person's name 人名",
    "ns": "place name 地名",
    "nt": "organisation 机构团体",
    "nx": "foreign word 外文字符",
    "nz": "other proper noun 其他专名",
    "o": "onomatopoeia 拟声词",
    "p": "preposition 介词",
    "q": "classifier 量词",
    "r": "pronoun 代词",
    "s": "place word 处所词",
    "t": "time word 时间词",
    "u": "particle 助词",
    "v": "verb 动词",
    "vd": "verb as adverbial 副动词",
    "vn": "verb as noun 名动词",
    "w": "punctuation 标点",
    "y": "modal particle 语气词",
    "z": "state word 状态词",
}
PEKING |= {f"{tag.upper()}g": f"bound morpheme of class {tag} 语素" for tag in "abdmnrtvy"}


def meanings(tags: list[str]) -> dict[str, str]:
    """Empty strings, unless most of the tags come from one of the sets above."""
    known = next((s for s in (UNIVERSAL, PEKING) if 2 * len(s.keys() & tags) > len(tags)), {})
    return {tag: known.get(tag, "") for tag in tags}
