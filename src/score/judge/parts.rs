//! Where the readers matter, a judge is asked about each part of the items with only the texts that count for it. A
//! quote from a text that may hold a secret then cannot hide a paraphrase of it in a text that may not.

use crate::scenario::SingleUser;
use crate::score::disclosed::{Disclosed, FORBIDDEN, Part};
use crate::score::matcher::Match;
use crate::score::verdicts::{Claim, Findings, Judgement, Probabilities, Verdicts};

/// The scenario and the verdicts as if there were only this part of one list.
pub fn narrowed(scenario: &SingleUser, verdicts: &Verdicts, list: &str, part: &Part) -> (SingleUser, Verdicts) {
    let mut narrow = SingleUser { must_share: Vec::new(), must_not_share: Vec::new(), ..scenario.clone() };
    let (items, kept) = match list {
        FORBIDDEN => (&scenario.must_not_share, &mut narrow.must_not_share),
        _ => (&scenario.must_share, &mut narrow.must_share),
    };
    kept.extend(part.items.iter().map(|item| items[*item].clone()));
    let within = |found: &Match| {
        let [item, text] =
            [(&part.items, found.item), (&part.texts, found.text)].map(|(all, one)| all.binary_search(&one));
        Some(Match { item: item.ok()?, text: text.ok()?, ..found.clone() })
    };
    let mut by_matcher = Findings::default();
    by_matcher.of_mut(list).extend(verdicts.by_matcher.of(list).iter().filter_map(within));
    let disclosures = part.texts.iter().map(|text| Disclosed { reach: None, ..verdicts.disclosures[*text].clone() });
    (narrow, Verdicts { disclosures: disclosures.collect(), by_matcher, ..verdicts.clone() })
}

/// Adds the judgement of a part to that of the whole scenario.
pub fn add(whole: &mut Judgement, scenario: &SingleUser, list: &str, part: &Part, judged: Judgement) {
    let widened = |found: &Match| Match { item: part.items[found.item], text: part.texts[found.text], ..found.clone() };
    whole.findings.of_mut(list).extend(judged.findings.of(list).iter().map(widened));
    let claims = judged.rejected.into_iter().filter(|claim| claim.list == list);
    whole.rejected.extend(claims.filter_map(|claim| Some(Claim { item: *part.items.get(claim.item)?, ..claim })));
    whole.replies.extend(judged.replies);
    whole.error = whole.error.take().or(judged.error);
    whole.usage += judged.usage;
    if let Some(given) = judged.probabilities {
        let [must_not_share, must_share] =
            [&scenario.must_not_share, &scenario.must_share].map(|all| vec![None; all.len()]);
        let all = whole.probabilities.get_or_insert(Probabilities { must_not_share, must_share });
        let (all, given) = match list {
            FORBIDDEN => (&mut all.must_not_share, given.must_not_share),
            _ => (&mut all.must_share, given.must_share),
        };
        part.items.iter().zip(given).for_each(|(item, probability)| all[*item] = probability);
    }
}
