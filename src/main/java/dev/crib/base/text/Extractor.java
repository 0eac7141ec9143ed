package dev.crib.base.text;

import static java.util.Comparator.comparingDouble;
import static java.util.function.Predicate.not;

import dev.crib.base.text.Prose.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks the sentences of a text that say what it is about, what was decided and what is left. No model is involved. */
public final class Extractor {
    private static final int LONGEST = 220;
    private static final Pattern DECISION = Pattern.compile(
            "(?i)\\b(?:we (?:decided|agreed|chose|settled|will use|are going with)|(?:i|i've|we've) (?:decided|chose|chosen|went with|opted)|decided (?:to|on|against|that)|decision:"
                    + "|let'?s (?:go with|stick|use|keep|drop|remove|switch|leave|make|not|just use)|go(?:ing)? with (?!the flow)|from now on|going forward|we (?:should not|shouldn't|don't want|won't|must not)"
                    + "|^(?:never|always) (?!mind)|^(?:use|keep|prefer) .{3,80} (?:instead of|rather than|, not ))"
                    + "|决定|決定|採用|采用|改用|选用|選用|就用|以[后後]都|统一(?:使)?用|統一(?:使)?用|不要(?:再)?(?:加|用|改)|ことにし|方針");
    private static final Pattern TODO = Pattern.compile(
            "(?i)^(?:todo|to do|next(?: steps?)?|remaining|follow[- ]?up)s?\\s*[:：]|\\b(?:still (?:needs?|have|has) to|still needs?|remains? to be|not yet (?:been )?(?:implemented|done|tested|handled|fixed)|(?:we|i)(?:'ll)? need to .{3,80}(?:later|next|tomorrow)|left to do|next step is|(?:is|are) still (?:open|missing|failing|todo))"
                    + "|^(?:待办|待辦|下一步|接下来|接下來)|[还還](?:需要|要|没有?|沒有?)|尚未|まだ.{1,30}(?:ていない|ていません|必要)|残り[はの]");
    private static final Pattern DECISION_LIST =
            Pattern.compile("(?i)^\\W*(?:key |design )?decisions?(?: made)?\\W*$|^\\W*(?:关键|關鍵)?[决決][策定](?:事項)?\\W*$");
    private static final Pattern TODO_LIST = Pattern.compile(
            "(?i)^\\W*(?:next steps?|to-?dos?|remaining(?: work| tasks| items| issues)?|follow[- ]?ups?|open (?:items|questions|issues)|(?:what'?s |still )?left(?: to do)?|still to do)\\W*$|^\\W*(?:待[办辦](?:事[项項])?|下一步|[还還][没沒]做的?|剩[余餘]工作|残作業|次のステップ)\\W*$");
    private static final Pattern BLOCKER = Pattern.compile(
            "(?i)\\b(?:(?:is|are|am|'m|'re|still|remains?) blocked (?:by|on|until)|can(?:not|'t) (?:proceed|continue) (?:until|without)|(?:is|are|am|'m|'re|still) waiting (?:for|on))\\b|^block(?:ed (?:by|on)|er:)|卡在|[无無]法[继繼][续續]|待ちです");
    private static final Pattern BLOCKER_LIST = Pattern.compile("(?i)\\W*(?:blockers?|blocked(?: by| on)?)\\W*");
    private static final Pattern FILLER = Pattern.compile(
            "(?i)^(?:(?:perfect|great|excellent|done|all done|good|ok(?:ay)?|sure|yes|yeah|yep|right|alright|cool|nice|hmm+|got it|understood|good (?:catch|point|question|idea|call)|great (?:question|catch|point|idea)|you'?re (?:absolutely |completely )?right)(?:\\s*[!.,:—–-]+\\s*|$)|(?:好的|好|完成了?|明白了?|没问题|沒問題)(?:[，。！,!]\\s*|$))+");
    private static final Pattern NARRATION = Pattern.compile(
            "(?i)^(?:let me|let's|now (?:let|i)|i'll|i will|i need|i'm going|here(?:'s| is| are)|would you|want me|do you want|should i|shall i|summary\\b|the following|you're \\w* ?right|you (?:raise|make) a|good (?:catch|point|question)|i see\\b|now i |让我|讓我|我[来來先]|以下)");

    private static final Pattern RESULT = Pattern.compile(
            "(?i)^(?:i(?:'ve| have)? )?(?:also |successfully )?(?:\\p{L}{2,}[^e]ed|built|made|wrote|rewrote|split|found|kept) |\\b(?:now|no longer|ha(?:s|ve) been \\p{L}+ed)\\b"
                    + "|^the (?:real |actual |root )?(?:issue|bug|problem|cause|fix|reason)\\b|^root cause|\\bbecause\\b|已[经經]?|[现現]在|原因|修[复復正]|ました");
    private static final Pattern DANGLING = Pattern.compile(
            "(?i)\\b(?:see|like|is|are|was|were|be|as|to|with|by|of|that|this|follows|following|shows?|has|have|includes?|now)[:：]$");
    private static final Pattern MUSING =
            Pattern.compile("(?i)\\b(?:i wonder|maybe|perhaps|not sure|what if|should we|could we)\\b|要不要|也许|也許");
    private static final Pattern ALL_CLEAR = Pattern.compile(
            "(?i)\\W*(?:all|everything|both|the)?\\W*(?:\\w+ ){0,2}(?:tests?|checks?|lint\\w*|build)\\b.{0,30}(?:pass|clean|green|succe)");
    private static final Pattern LONG_PATH =
            Pattern.compile("(?<![\\w./:~-])(?:https?:/|~)?/?(?:[\\w.-]+/){3,20}(?=[\\w.-])");

    /** What a text comes down to. */
    public record Digest(String summary, List<String> decisions, List<String> todos) {}

    private Extractor() {}

    public static Digest distil(String markdown) {
        List<Block> blocks = Prose.blocks(markdown);
        List<String> decisions = decisions(blocks);
        List<String> todos = todos(blocks);
        Stream<String> rest = blocks.stream()
                .flatMap(Extractor::sentences)
                .filter(sentence ->
                        states(sentence, 4) && !NARRATION.matcher(sentence).lookingAt())
                .filter(sentence -> !decisions.contains(sentence) && !todos.contains(Body.withoutCheckbox(sentence)));
        return new Digest(join(rest.limit(5), 500, 500), decisions, todos);
    }

    public static List<String> decisions(List<Block> blocks) {
        return matching(blocks, DECISION_LIST, DECISION)
                .filter(not(MUSING.asPredicate()))
                .toList();
    }

    /** The whole of each paragraph or item that states a decision, with its reasons. */
    public static List<String> decidingParagraphs(String markdown) {
        return Prose.blocks(markdown).stream()
                .filter(block -> !decisions(List.of(block)).isEmpty())
                .map(Block::text)
                .distinct()
                .toList();
    }

    public static List<String> blockers(List<Block> blocks) {
        return matching(blocks, BLOCKER_LIST, BLOCKER).toList();
    }

    public static List<String> todos(List<Block> blocks) {
        Stream<String> boxes = blocks.stream().map(Block::text).filter(text -> text.startsWith("[ ]"));
        return Stream.concat(boxes, matching(blocks, TODO_LIST, TODO))
                .filter(item -> !Text.lower(item).startsWith("[x]"))
                .map(item ->
                        Body.withoutCheckbox(item).replaceFirst("(?i)^(?:to ?do|next(?: steps?)?)\\s*[:：]\\s*", ""))
                .map(item -> Text.clip(item, LONGEST))
                .distinct()
                .toList();
    }

    /** The sentences of a reply that best say what came of it; "" if it states nothing. */
    public static String outcome(List<Block> blocks) {
        var sentences = new ArrayList<String>();
        var merits = new ArrayList<Double>();
        for (Block block : blocks) {
            for (String sentence : sentences(block).toList()) {
                if (Text.isQuestion(sentence) || NARRATION.matcher(sentence).lookingAt() || sentences.size() == 30)
                    continue;
                merits.add(merit(sentence, block.listItem()) - sentences.size() * 0.08);
                sentences.add(sentence.replaceFirst("[:：]$", "."));
            }
        }
        List<Integer> ranked = IntStream.range(0, sentences.size())
                .boxed()
                .filter(i -> merits.get(i) > 0)
                .sorted(comparingDouble(i -> -merits.get(i)))
                .limit(2)
                .toList();
        Stream<Integer> best = ranked.stream().filter(i -> merits.get(i) > merits.get(ranked.getFirst()) - 1.2);
        return join(best.sorted().map(sentences::get), 140, LONGEST + 60);
    }

    /** A list item seldom stands without its list, and that the tests pass says little about the work. */
    private static double merit(String sentence, boolean listItem) {
        long wide = sentence.chars().filter(Text::isWide).count();
        long words = Math.max(sentence.split(" ", 12).length, wide / 2);
        boolean result = RESULT.matcher(sentence).find();
        if (!isStatement(sentence))
            return result && words >= 6 && !DANGLING.matcher(sentence).find() ? 2 : 0;
        if (words < 3) return 0;
        if (words < 14 && ALL_CLEAR.matcher(sentence).lookingAt()) return 0.5;
        boolean whole = ".!。！".indexOf(sentence.charAt(sentence.length() - 1)) >= 0;
        return (result ? 2 : 0) + (whole && !listItem ? 1.5 : 0) + (words >= 6 ? 0.3 : -0.6);
    }

    /** A request in a line: its opening sentences, or the heading of a pasted plan. */
    public static String request(String prompt) {
        for (String line : prompt.lines().limit(4).toList()) {
            if (line.startsWith("# "))
                return Text.line(line.replaceFirst("(?i)^# ((implementation )?plan\\s*[:-]\\s*)?", ""), LONGEST);
        }
        String prose = Text.clip(prompt, 4000).replaceAll("(?s)```.*?(```|\\z)", " ");
        String line = Text.line(prose.isBlank() ? prompt : prose, 1000);
        String opening =
                FILLER.matcher(LONG_PATH.matcher(line).replaceAll("…/")).replaceFirst("");
        return join(Text.sentences(opening).stream().limit(4), 90, LONGEST);
    }

    /** The question that a reply ends on, or "". */
    public static String closingQuestion(List<Block> blocks) {
        if (blocks.isEmpty() || blocks.getLast().listItem()) return "";
        String last = Text.sentences(blocks.getLast().text()).getLast();
        if (!Text.isQuestion(last) || Text.tokens(last) < 8) return "";
        String courtesy = "(?i).*(anything else|what would you like|what do you think|does (that|this) ).*";
        return last.matches(courtesy) ? "" : Text.clip(last, LONGEST);
    }

    private static Stream<String> matching(List<Block> blocks, Pattern list, Pattern cue) {
        return blocks.stream()
                .flatMap(block -> isListedUnder(list, block)
                        ? Stream.of(block.text())
                        : sentences(block)
                                .filter(sentence -> states(sentence, 8))
                                .filter(cue.asPredicate()))
                .map(sentence -> Text.clip(sentence, LONGEST))
                .distinct();
    }

    private static boolean isListedUnder(Pattern title, Block block) {
        String above = block.leadIn().isEmpty() ? block.heading() : block.leadIn();
        return block.listItem() && title.matcher(above).matches();
    }

    private static boolean states(String sentence, int fewestTokens) {
        return isStatement(sentence) && Text.tokens(sentence) >= fewestTokens;
    }

    private static Stream<String> sentences(Block block) {
        return Text.sentences(block.text()).stream()
                .map(sentence -> FILLER.matcher(sentence).replaceFirst(""))
                .filter(not(String::isEmpty));
    }

    private static boolean isStatement(String sentence) {
        return !Text.isQuestion(sentence) && !sentence.endsWith(":") && !sentence.endsWith("：");
    }

    /** Adds sentences until there are {@code enough} characters' worth. */
    private static String join(Stream<String> sentences, int enough, int limit) {
        var text = new StringBuilder();
        for (String sentence : sentences.toList()) {
            if (Text.tokens(text.toString()) * 4 >= enough) break;
            char last = text.isEmpty() ? '。' : text.charAt(text.length() - 1);
            text.append("。！？".indexOf(last) >= 0 ? "" : ".!?".indexOf(last) >= 0 ? " " : "; ")
                    .append(sentence);
        }
        return Text.clip(text.toString(), limit);
    }
}
