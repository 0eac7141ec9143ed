package dev.crib.feature.context;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import dev.crib.base.text.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words with which people mark what they say as lasting. */
final class LastingWords {
    /** A line for each language: from now on, always, never, remember, I prefer, as a rule, and I have said so before. */
    private static final String MARKS = """
            from now on, going forward, in future, in the future, next time, always, every time, whenever, never, don't ever, must, remember, keep in mind, don't forget, do not forget, i prefer, we prefer, i'd rather, as a rule, by convention, our convention, by default, i told you, i already said
            ab jetzt, ab sofort, von nun an, in zukunft, künftig, zukünftig, nächstes mal, immer, stets, jedes mal, nie, niemals, merk dir, merke dir, denk daran, denk dran, vergiss nicht, ich bevorzuge, wir bevorzugen, grundsätzlich, standardmäßig, schon gesagt
            désormais, dorénavant, à partir de maintenant, à l'avenir, la prochaine fois, toujours, chaque fois, jamais, souviens-toi, rappelle-toi, retiens, n'oublie pas, je préfère, on préfère, en règle générale, par défaut, déjà dit
            a partir de ahora, de ahora en adelante, en el futuro, la próxima vez, siempre, cada vez que, nunca, jamás, recuerda, acuérdate, no olvides, prefiero, preferimos, como regla, por defecto, ya te dije
            a partir de agora, de agora em diante, daqui para frente, daqui pra frente, da próxima vez, sempre, toda vez, lembre, lembre-se, lembra-te, não esqueça, não se esqueça, prefiro, como regra, por padrão, já disse, já falei
            d'ora in poi, da ora in poi, in futuro, la prossima volta, ogni volta, non usare mai, non fare mai, mai più, ricorda, ricordati, non dimenticare, preferisco, di regola, di default, già detto
            vanaf nu, voortaan, volgende keer, altijd, elke keer, nooit, onthoud, vergeet niet, ik heb liever, in de regel, al gezegd
            od teraz, na przyszłość, następnym razem, zawsze, za każdym razem, nigdy, pamiętaj, zapamiętaj, nie zapomnij, wolę, z zasady, domyślnie, już mówiłem, już mówiłam
            отныне, впредь, с этого момента, в дальнейшем, на будущее, в следующий раз, всегда, каждый раз, никогда, запомни, помни, не забывай, предпочитаю, как правило, по умолчанию, я же говорил, я же говорила
            відтепер, надалі, наступного разу, завжди, щоразу, ніколи, запам'ятай, пам'ятай, не забувай, надаю перевагу, за замовчуванням, я вже казав, я вже казала
            bundan sonra, bundan böyle, bir dahaki sefere, her zaman, daima, her seferinde, asla, hiçbir zaman, unutma, aklında tut, tercih ederim, kural olarak, varsayılan olarak, demiştim
            من الآن, مستقبلا, في المرة القادمة, دائما, دائمًا, كل مرة, أبدا, أبدًا, تذكر, لا تنس, أنا أفضل, كقاعدة, افتراضيا, قلت لك
            अब से, आगे से, अगली बार, हमेशा, हर बार, कभी नहीं, कभी मत, कभी भी, याद रखो, याद रखना, याद रखें, मत भूलना, मुझे पसंद, पहले भी कहा
            mulai sekarang, ke depannya, lain kali, selalu, setiap kali, jangan pernah, ingat, jangan lupa, lebih suka, secara default, sudah saya bilang
            từ giờ, từ nay, từ bây giờ, lần sau, luôn luôn, hãy luôn, mỗi lần, mỗi khi, không bao giờ, đừng bao giờ, hãy nhớ, đừng quên, tôi thích, theo mặc định, tôi đã nói
            ต่อจากนี้, ต่อไปนี้, จากนี้ไป, ครั้งหน้า, เสมอ, ทุกครั้ง, ห้าม, จำไว้, อย่าลืม, ฉันชอบ, ผมชอบ, ค่าเริ่มต้น, บอกแล้ว
            以后, 今后, 从现在, 下次, 总是, 始终, 一律, 每次, 永远, 绝不, 不要再, 别再, 禁止, 必须, 务必, 一定要, 记住, 记得, 别忘, 我偏好, 我喜欢, 我习惯, 原则上, 默认, 我说过
            以後, 今後, 從現在, 總是, 始終, 永遠, 絕不, 別再, 必須, 務必, 記住, 記得, 別忘, 我喜歡, 我習慣, 原則上, 預設, 我說過
            これからは, 次から, 次回から, 常に, いつも, 毎回, 必ず, 絶対, 決して, 二度と, 覚えて, 忘れないで, 忘れずに, が好き, が好み, 原則, デフォルトで, 前にも言
            앞으로, 이제부터, 지금부터, 다음부터, 항상, 언제나, 매번, 반드시, 절대, 기억해, 잊지 마, 잊지 말, 선호, 원칙적으로, 기본적으로, 말했잖
            """;

    /** These hold a mark and mean something else. */
    private static final String IDIOMS = """
            never mind, as always, must be a, must have been, i remember, i don't remember, i can't remember
            immer noch, noch immer, noch nie, toujours pas, comme toujours, como siempre, como sempre, как всегда
            非常に, 절대 경로, 絶対パス, 不记得, 不記得, 我记得, 我記得
            """;

    private static final Pattern QUOTED = Pattern.compile("`[^`]*`|\"[^\"]*\"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」");
    private static final List<String> EXCEPTIONS = phrases(IDIOMS).toList();
    private static final Map<Character, List<String>> BY_INITIAL = phrases(MARKS + IDIOMS)
            .sorted(comparingInt(phrase -> -phrase.length()))
            .collect(groupingBy(phrase -> phrase.charAt(0)));

    private LastingWords() {}

    /** Words that are quoted, or part of a name such as {@code --color=always}, mark nothing. */
    static boolean mark(String sentence) {
        String text = folded(sentence);
        if (unmarked(text).equals(text)) return false;
        String spoken = QUOTED.matcher(text).replaceAll(" ");
        return !unmarked(spoken).equals(spoken);
    }

    /** What the sentence is about. */
    static String leftOutOf(String sentence) {
        return unmarked(folded(sentence));
    }

    static String folded(String text) {
        return Text.lower(text).replace('’', '\'');
    }

    private static String unmarked(String text) {
        var rest = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            String phrase = phraseAt(text, at);
            int end = at + Math.max(phrase.length(), 1);
            if (phrase.isEmpty() || EXCEPTIONS.contains(phrase)) rest.append(text, at, end);
            else rest.append(' ');
            at = end;
        }
        return rest.toString();
    }

    private static String phraseAt(String text, int at) {
        char initial = text.charAt(at);
        boolean spaced = isSpaced(initial);
        if (spaced && at > 0 && joins(text.charAt(at - 1))) return "";
        for (String phrase : BY_INITIAL.getOrDefault(initial, List.of())) {
            int end = at + phrase.length();
            if (text.startsWith(phrase, at) && !(spaced && end < text.length() && joins(text.charAt(end))))
                return phrase;
        }
        return "";
    }

    /** Korean counts as unspaced, because its endings attach to the word. */
    private static boolean isSpaced(char c) {
        return !Text.isWide(c) && Character.UnicodeScript.of(c) != Character.UnicodeScript.THAI;
    }

    private static boolean joins(char c) {
        return (Character.isLetterOrDigit(c) && isSpaced(c)) || "-_=/".indexOf(c) >= 0;
    }

    private static Stream<String> phrases(String table) {
        return table.lines().flatMap(line -> Stream.of(line.split(", ")));
    }
}
