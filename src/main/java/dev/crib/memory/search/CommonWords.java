package dev.crib.memory.search;

import dev.crib.base.text.Text;
import java.util.Set;

/** Words that any conversation about code might use, and so are weak evidence that two are about the same thing. */
public final class CommonWords {
    private static final Set<String> TERMS = Set.copyOf(Word.terms("""
            ok okay yes yeah yep no not nope sure thanks thank great good nice cool fine perfect sound look seem right wrong sorry hi hello hey
            go ahead on continue proceed carry keep try again retry wait hold stop done finish undo redo start begin next last first
            previous now later today yesterday tomorrow time minute moment second bit thing stuff way one two all both each other another
            more less much many most same different new old only even still yet already never always maybe actually really quite too
            should must might may shall don't doesn't didn't can't won't isn't wasn't aren't shouldn't need want like think know mean
            see say tell show give get got take put make made use using work help ask find check explain understand remember happen
            add remove change update fix create write wrote read run ran set move implement build
            something anything everything nothing someone after before because instead rather without while until through over under
            up down out off back away since between own well better best else
            code file line issue problem question idea part case example
            好的 可以 继续 繼續 谢谢 謝謝 一下 这个 這個 那个 那個 什么 什麼 怎么 怎麼 为什 為什 我们 我們 你们 帮我 幫我 请问 請問 需要 现在 現在
            然后 然後 还是 還是 已经 已經 没有 沒有 不是 是不 不要 应该 應該 如何 问题 問題 时候 時候 之前 上次 一个 一個 看看 再试 再試 等等 使用
            ください お願い ありがとう 続けて します しました しています ですか でしょう それで これは どうして なぜ もう一度
            der die das dem ein eine einen einem und oder aber ist sind wird werden nicht kein keine für von zu zum zur auf im bei nach vor aus auch nur wir ich du es dass wenn bitte ja
            le la les un une du de et ou mais est sont pas ne que qui pour dans sur avec au aux en ce cette il nous je tu
            el los las una del al y pero se por para con como lo su muy uma um não na da dos em são che di gli della non sono è het een van niet voor zijn
            и в во на не но а с со к по из за от до для что чтобы как это так мы я ты у о же бы был было все только или если
            nie się że bir ve bu için ile yang dan untuk tidak của và là không في من على إلى أن لا مع هذا عن है हैं में का की के को से और नहीं
            합니다 한다 하세요 해주세요 입니다 있다 없다 에서 으로 사용 항상 ต้อง การ ความ ที่ และ ของ ให้ ได้ ไม่ เป็น แล้ว ด้วย ทุก ใช้ ช่วย ครับ ค่ะ
            immer muss verwenden toujours jamais utiliser siempre sempre nunca usar всегда никогда нужно 必须 必須 以后 以後 一律
            """));

    private CommonWords() {}

    public static boolean contains(String term) {
        return TERMS.contains(term) || isGrammar(term);
    }

    /** A pair of hiragana is an ending or a particle, and a pair that holds a particle straddles two words. */
    private static boolean isGrammar(String term) {
        return Text.isWide(term.charAt(0))
                && (term.chars().anyMatch(c -> "的了吗嗎呢吧是把我你のをはがにでとも".indexOf(c) >= 0)
                        || term.chars()
                                .allMatch(c -> Character.UnicodeScript.of(c) == Character.UnicodeScript.HIRAGANA));
    }
}
