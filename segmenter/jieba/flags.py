"""jieba's flags, from a word's Universal tag, its tag in jieba's dictionary, and its form."""

import re
from functools import lru_cache

from segmenter.text.characters import variants

# For each Universal tag: the usual flag, then the dictionary's flags that agree with it.
_AGREEING = {
    "ADJ": "a ad an ag b z i l m",
    "ADP": "p f c",
    "ADV": "d ad df dg vd c r z i l t",
    "AUX": "v ul uz ug",
    "CCONJ": "c p",
    "DET": "r m mq b",
    "NOUN": "n vn an ng nz nt t tg s f q m mq j i l",
    "NUM": "m mq",
    "PART": "u uj ul uz ug uv ud y e o k h n ng q v f",
    "PRON": "r rr rz rg",
    "SCONJ": "c uj uv ud d p",
    "VERB": "v vn vd vg vi vq i l p z",
}
_NAMES = {"nr": "nr", "nrt": "nr", "nrfg": "nr", "ns": "ns", "nt": "nt", "nz": "nz", "j": "j"}
_ORGANISATION = re.compile(
    r"..(公司|集团|大学|学院|中学|小学|银行|医院|协会|学会|委员会|研究[所院]|科学院|[部局厅社党队报])$"
)
_DATE = re.compile(r"[\d〇零一二三四五六七八九十]+(年代?|月份?|[日时点])(?<!^一点)")
_PLACE = re.compile(r".[省市县区镇乡村州国岛湾港街路洲郡]$|..[山河江湖海城桥寺园场]$")
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董袁潘于蒋蔡余杜叶程苏魏吕丁"
    "任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛阎闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武"
    "戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪"
    "梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车"
    "项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇桑郎甄丛仲"
    "虞敖巩明佘池查麻苑迟邝楚洪赖诸慕令上小老阿"
)


@lru_cache(maxsize=1 << 16)
def flag(word: str, tag: str) -> str:
    folded = word.translate(variants())
    if folded.isascii() and tag != "NUM" and any(map(str.isalpha, folded)):
        return "eng"
    if _DATE.fullmatch(folded):
        return "t"
    listed = ""
    if tag == "PROPN" or (tag == "NOUN" and listed in ("ns", "nt") and len(word) > 2):
        return _name_flag(folded, listed)
    agreeing = _AGREEING.get(tag, "x").split()
    return listed if listed in agreeing else agreeing[0]


def _name_flag(word: str, listed: str) -> str:
    if _ORGANISATION.search(word):
        return "nt"
    if listed in _NAMES:
        return _NAMES[listed]
    is_chinese_name = word[0] in _SURNAMES and len(word) in (2, 3)
    if _PLACE.search(word) and not (is_chinese_name and word[-1] in "国山河江湖海城桥园洲"):
        return "ns"
    return "nr" if is_chinese_name or "·" in word else "nz"
