"""Numbers and cries that no text need have, made up at random."""

import random

import labels
from labels import Labelled

SOUNDS = "咚咔嚓哗啦叮当啷嘀嗒哒砰啪嘭噗嗤咕噜嘟嗡呼轰隆吱嘎咯噔唰嗖哐咣噼叽喳嘶嗞咻喵汪"
BANKERS = "壹贰叁参肆伍陆柒捌玖"  # the traditional 參 folds to 参
BEFORE_SUMS = ["", "人民币/n", "合计/v", "现金/n", "金额/n 为/vc", "大写/n :/w", "支付/v", "共/d"]
CRIES = "哈哈哈哈呵嘿嘻啊呜哇哦嗯噢嗷哼唉"


class Inventor:
    def __init__(self, chance: random.Random) -> None:
        self.random = chance

    def cry(self) -> str:
        return self.random.choice(CRIES) * self.random.choice([2, 3, 3, 4, 5, 6, 8])

    def sound(self) -> str:
        a, b = self.random.sample(SOUNDS, 2)
        return self.random.choice([a + b, a * 2, a * 3, (a + b) * 2, a + b + b, a + a + b + b])

    def _whole_number(self, digits: str, units: str, most: int) -> str:
        top = self.random.randint(0, most)
        places = ["", *units][: top + 1][::-1][: self.random.randint(1, top + 1)]
        return "".join(self.random.choice(digits) + place for place in places)

    def number(self) -> str:
        """A decimal that is spelled out, or an amount in bankers' numerals."""
        if self.random.random() < 0.4:
            return self._whole_number(BANKERS, "拾佰仟万", 4)
        digits = "一二三四五六七八九"
        whole = self.random.choice(["零", *[self._whole_number(digits, "十百", 2)] * 4])
        return whole + "点" + "".join(self.random.choices(digits, k=self.random.choice([1, 1, 2])))

    def sum_of_money(self) -> Labelled:
        """As a cheque or a contract writes it, which the raw text hardly ever does."""
        choose, digit = self.random.choice, lambda: self.random.choice(BANKERS)
        small = self._whole_number(BANKERS, "拾佰仟", 3)
        large = self._whole_number(BANKERS, "拾佰仟", 2) + choose("万万万亿")
        amount = choose([small, small, large, large + small, f"{large}零{digit()}{choose('拾佰')}"])
        cents = f"{digit()}/m 角/q" + choose(["", f" {digit()}/m 分/q"])
        rest = choose(["", "整/a", "整/a", cents]) + choose(["", " 。/w", " ,/w"])
        after = choose([f"元/q {rest}", f"元/q {rest}", f"圆/q {rest}", "", "。/w", "整/a"])
        return labels.parse(f"{choose(BEFORE_SUMS)} {amount}/m {after}")
