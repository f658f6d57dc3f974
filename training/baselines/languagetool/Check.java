import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.languagetool.JLanguageTool;
import org.languagetool.Languages;
import org.languagetool.rules.Rule;
import org.languagetool.rules.RuleMatch;

/** For each finding in standard input's sentences, prints: the line's number, start, end, first suggestion. */
public class Check {
    static final Set<String> NOT_GRAMMAR = Set.of(
        "TYPOS", "CASING", "PUNCTUATION", "TYPOGRAPHY", "COMPOUNDING", "STYLE", "REDUNDANCY", "REPETITIONS_STYLE",
        "BRITISH_ENGLISH", "AMERICAN_ENGLISH_STYLE", "MULTITOKEN_SPELLING", "PROPER_NOUNS");

    public static void main(String[] arguments) throws Exception {
        JLanguageTool tool = new JLanguageTool(Languages.getLanguageForShortCode("en-US"));
        for (Rule rule : tool.getAllActiveRules()) {
            if (rule.isDictionaryBasedSpellingRule() || NOT_GRAMMAR.contains(rule.getCategory().getId().toString())) {
                tool.disableRule(rule.getFullId());
            }
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int number = 0;
        for (String line; (line = input.readLine()) != null; number++) {
            for (RuleMatch found : tool.check(line)) {
                String fix = found.getSuggestedReplacements().stream().findFirst().orElse("?");
                System.out.println(number + "\t" + found.getFromPos() + "\t" + found.getToPos() + "\t" + fix);
            }
        }
    }
}
