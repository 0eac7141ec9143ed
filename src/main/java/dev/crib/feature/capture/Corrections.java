package dev.crib.feature.capture;

import static java.util.stream.Collectors.joining;

import dev.crib.base.text.Extractor;
import dev.crib.base.text.Prose;
import dev.crib.base.text.Text;
import dev.crib.memory.search.Similarity;
import dev.crib.memory.search.Word;
import dev.crib.memory.store.Conversation.Entry;
import dev.crib.memory.store.EntryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a correction from other prompts, by its wording together with what came just before it. */
final class Corrections {
    private static final int CERTAIN = 3;
    private static final int READ = 220;

    private record Cue(int weight, Pattern pattern) {
        Cue(int weight, String regex) {
            this(weight, Pattern.compile(regex));
        }
    }

    private static final String LEAD = "^(?:(?:h+m+|um+|erm|ok(?:ay)?|yeah|yes|sorry|well|oh|ah|q:|question:)\\W+)*";
    private static final List<Cue> CUES = List.of(
            // Rejection
            new Cue(
                    3,
                    LEAD
                            + "(?:no+|nope|nah)(?:[,.!:;—-]|$| (?=wait|not|don't|do not|that|this|it|i |we |you|please|just|use|re\\w+|undo|keep|stop))(?!\\W*(?:thanks|thank you|that's (?:all|it|fine|ok)|it's (?:fine|ok)|all good|go ahead|leave it|$))"),
            new Cue(
                    3,
                    "\\b(?:(?:that|this|it|which)(?:'s| is| was)|you(?:'re| are)|(?:is|are|was)) (?:\\w+ )?(?:wrong|incorrect|not (?:\\w+ )?(?:correct|right|true|what i))\\b(?<!what is wrong)|\\bisn't (?:\\w+ )?(?:correct|right|what i)|\\bwrong (?:file|branch|place|one|way|direction)"),
            new Cue(
                    3,
                    "\\bi (?:\\w+ )?(?:meant|didn't (?:ask|mean|say|want)|told you|asked (?:you|for))\\b|\\bas i said\\b|\\bmy point (?:is|was)|\\byou misunderstood|\\bwhat are you doing"),
            new Cue(
                    3,
                    "\\byou(?:'ve| have)? (?:\\w+ )?(?:forgot|forgotten|missed|broke|broken|ignored|skipped|didn't|did not|haven't|shouldn't|should not|weren't|keep)\\b|\\bwhy (?:did|didn't|are|aren't|would|do|can't|don't) (?:you|we)\\b"),
            new Cue(
                    3,
                    LEAD
                            + "(?:please )?(?:don't|do not|stop|never|revert|undo|not (?:as|like|that|this|in|there))\\b(?! (?:worry|mind|know|forget))"),
            new Cue(
                    3,
                    "\\b(?:is|are|it's|i|it|they|tests?) still (?!need|want|have to)|\\bstill (?:not|fail|broken|see|get|show|doesn't|isn't|happen)|\\bsame (?:error|problem|issue)\\b"),
            new Cue(2, "^(?:h+m+\\W+)?but\\b"),
            // Disapproval and doubt
            new Cue(
                    3,
                    "\\bi (?:don't like|doubt|disagree|'m not (?:happy|convinced))|\\b(?:yuck|ugh|overkill|too (?:much|many|complex|complicated|verbose)|over-?engineer\\w*)\\b"),
            new Cue(
                    2,
                    "\\b(?:isn't|aren't|doesn't|don't|didn't|shouldn't|couldn't|can't|wasn't|wouldn't) (?:it|we|you|that|this|there)\\b|\\bare (?:you|we) sure\\b|\\bdid (?:we|you) (?:miss|forget)|\\breally (?:test|need|check)|\\b(?:we|you) even\\b"),
            new Cue(
                    2,
                    "\\b(?:revert|undo|roll back|go back|put .{1,20} back|remove .{1,40} again)\\b|\\bcan (?:we|you) not\\b"),
            new Cue(
                    2,
                    "\\b(?:it|that|this|we|they) should(?:n't| not)? (?:be|have|not|show|use)\\b|\\bwe should be\\b|\\b(?:is|are|'s) already\\b|\\bwe (?:already|had this)\\b|\\bon purpose\\b|\\byou (?:also )?(?:said|wrote)\\b"),
            new Cue(
                    2,
                    "\\b(?:it|that|this|the \\w+|those|we|i) (?:isn't|is not|does not|doesn't|didn't|aren't|are not|can't see|don't see|are just|is just)\\b"),
            new Cue(2, "^(?:h+m+|um+|erm|wait|hang on|hold on|actually|again)\\b"),
            new Cue(1, "\\b(?:instead|rather than|though|however)\\b|(?<!^yes,? )(?<!^)\\bbut\\b"),
            new Cue(1, "\\b(?:not|never|no longer)\\b|n't\\b"),
            new Cue(1, "😬|🙄|:\\(|\\?!|!\\?|\\?\\?"),
            // A standing instruction
            new Cue(
                    3,
                    "\\b(?:from now on|next time|going forward|remember (?:to|that|also)|(?:please|should|must) (?:always|never))\\b|(?:^|[.!] )(?:always|never) (?!mind)"),
            // Chinese and Japanese
            new Cue(
                    3,
                    "^(?:不[对對是行]|[错錯]了|不要|别|別|等等|停)|不是[这這那]|我(?:是说|是說|说的是|說的是|的意思是|不是[说說])|[搞弄写寫改理解][错錯]|你(?:又|忘|漏|没有?|沒有?)|(?:[还還]是|仍然|依然)(?:不|没|沒|[报報]错|失[败敗])|改回|撤[销銷回]|以[后後](?:都|不要|别|別)|[记記]住|[为為]什[么麼](?:你|要改)"),
            new Cue(
                    3,
                    "^(?:いや|いいえ[、,](?!結構|大丈夫)|違[ういく]|ちが[うい]|だめ|ダメ|待って)|間違[っいえ]|そうじゃな|そうではな|ではなく|じゃなくて|ないで(?:ください|下さい|ほしい|[。！]|$)|やめて|戻して|言った(?:のに|よね|はず)|まだ.{0,15}(?:ない|ません|エラー|失敗)|今後は"),
            // Not about Claude's work
            new Cue(
                    -3,
                    "^(?:no (?:idea|problem|worries|need|rush)|thanks|thank you|great|perfect|nice|looks good|lgtm|/)|^(?:不客气|不错|不錯|不用了|不要紧|没问题|沒問題)|[对對]不[对對]|是不是"),
            new Cue(-1, "^(?:yes|yeah|ah|and|also|if|so|how|what|ok|\\d)\\b|\\bi guess\\b|\\bwhat (?:if|happens)\\b"),
            new Cue(
                    -2,
                    "\\b(?:i got (?:this|the following)|feedback|(?:review|pr) comments?|severity|can you (?:explain|tell me|help me understand)|my (?:bad|mistake)|i (?:was wrong|messed))\\b"));
    private static final Pattern SUCCESS = Pattern.compile(
            "(?i)\\b(?:done|fixed|all tests pass|now works|successfully|is ready|complete)\\b|完成|已修|修正しました|完了");
    private static final Pattern PASTED =
            Pattern.compile("(?s)```.*?(?:```|\\z)|`[^`\\n]*`|\"[^\"\\n]*\"|https?://\\S+");

    /** Two complaints do not make the same point by both being complaints. */
    private static final Set<String> COMPLAINT = Word.terms(
            "told said meant asked correct incorrect mistake forgot fail broken error revert hmm 不对 不對 错了 錯了 我说 我說 说过 說過 以后 以後");

    private static final Pattern POLITE_REQUEST =
            Pattern.compile("(?i)\\b(?:(?:can|could|would|will) (?:you|we)|why|please)\\b|能不能|可以|[为為]什[么麼]|ください|もらえ");

    /** What the person said, and what Claude had just done. */
    record Correction(Entry said, String deed) {}

    private Corrections() {}

    /** Among the entries from {@code from} on. {@code phrases} are the person's own signs of a correction. */
    static List<Correction> in(List<Entry> entries, int from, List<String> phrases) {
        var found = new ArrayList<Correction>();
        for (int i = from; i < entries.size(); i++) {
            Entry said = entries.get(i);
            if (!said.type().isTyped()) continue;
            List<Entry> before = entries.subList(Math.max(0, i - 12), i).reversed();
            // Until Claude has done something, there is nothing to correct.
            if (before.stream().allMatch(entry -> entry.type().isTyped() || entry.type() == EntryType.TITLED)) continue;
            String text = Text.lower(Text.line(
                    PASTED.matcher(Text.clip(said.text(), 4000)).replaceAll(" ").replace('’', '\''), READ));
            if (phrases.stream().map(Text::lower).anyMatch(text::contains)
                    || wording(text) + situation(said, before.getFirst()) >= CERTAIN)
                found.add(new Correction(said, deed(before)));
        }
        return found;
    }

    /** What a correction is about. Two doubts about one thing make no rule for it, so questions are left out. */
    static Similarity pointOf(String text) {
        Stream<String> stated = Text.sentences(text).stream()
                .filter(sentence -> !Text.isQuestion(sentence)
                        || POLITE_REQUEST.matcher(sentence).find());
        return Similarity.of(stated.collect(joining(" ")), COMPLAINT);
    }

    private static int wording(String text) {
        int weight = 0;
        for (Cue cue : CUES) if (cue.pattern().matcher(text).find()) weight += cue.weight();
        return weight;
    }

    private static double situation(Entry said, Entry previous) {
        double pasted = said.text().length() > 700 ? -1.5 : 0;
        if (previous.type() == EntryType.INTERRUPTED) return pasted + 1;
        if (previous.type() != EntryType.CLAUDE) return pasted;
        // "No" answers a question; after a claim of success it disputes the claim.
        if (Text.isQuestion(previous.text())) return pasted - (said.text().length() < 25 ? 1 : 0);
        return pasted + (SUCCESS.matcher(previous.text()).find() && said.text().length() < 120 ? 1 : 0);
    }

    private static String deed(List<Entry> before) {
        for (Entry entry : before) {
            String outcome = entry.type() == EntryType.CLAUDE ? Extractor.outcome(Prose.blocks(entry.text())) : "";
            String text = outcome.isEmpty() ? Text.line(entry.text(), 200) : outcome;
            String deed =
                    switch (entry.type()) {
                        case INTERRUPTED -> text.isEmpty() ? "" : "tried " + text;
                        case CLAUDE -> "said: " + text;
                        case RAN, FAILED -> "run " + text;
                        case EDITED -> "edited " + text;
                        default -> "";
                    };
            if (!deed.isEmpty()) return deed;
        }
        return "been interrupted";
    }
}
