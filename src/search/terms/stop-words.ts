// Words that are too common to search for, in lower case and without accents. They also tell a text's language.
export const STOP_WORDS: Readonly<Record<string, string>> = {
  en: `a an the of to in into for on and or is are was were be been being am how do does did i can could should would
    with from by as at it its that this these those what which why when where who my me we our you your there their they
    them if then than so but has have had will may also such s t way want need please about`,
  de: `der die das den dem des ein eine einen einem einer eines und oder ist sind war wird werden wie was wo wann warum
    welche welcher welches ich man sie es wir mein meine meinen kann konnen mit von vom zu zum zur fur auf in im an am
    aus bei als auch dass sich wenn um nach diese dieser dieses hat haben`,
  nl: 'de het een en of is zijn van in op te voor met aan bij als dat die dit hoe wat waar ik je u mijn kan wordt om ook',
  sv: 'och eller ar en ett den det de som att av pa i till for med om hur vad jag du man min kan fran har',
  da: 'og eller er en et den det de som at af pa i til for med om hvordan hvad jeg du man min kan fra har',
  no: 'og eller er en et den det de som a av pa i til for med om hvordan hva jeg du man min kan fra har',
  fr: `le la les l un une des de du d et ou est sont a au aux en dans sur pour par avec que qu qui quoi quel quelle
    comment pourquoi je j on il elle vous nous mon ma mes ce cet cette ces se s c peut`,
  es: `el la los las un una unos de del y o es son a al en por para con que cual como donde yo mi se su sus lo este esta
    puedo puede`,
  pt: `o a os as um uma de do da dos das e ou sao em no na nos nas por para com que qual como onde eu meu se seu sua este
    esta posso pode`,
  it: `il lo la i gli le l un uno una di del della dei e o sono a al alla in nel nella su per con da che come dove io mio
    si questo posso puo`,
  ca: 'el la els les l un una de d del i o es a al en per amb que com on puc pot aquest aquesta meu',
  ro: 'si sau este sunt un o de la in pe cu pentru din care ce cum unde pot poate sa se meu acest aceasta',
  pl: 'i w z na do o od po dla sie jest sa to ze jak co czy lub oraz ten ta przez mozna moge gdzie dlaczego',
  cs: 'a i v ve z ze na do o od po pro se si je jsou to jak co kde proc nebo ktery ktere mohu muzu lze k s pri',
  hu: 'a az egy es vagy hogy hogyan mi mit hol miert van lehet tudok tudom kell ez meg is ha',
  fi: 'ja tai on ovat se etta miten kuinka mika mita missa miksi voin voi voiko jos kun tama kanssa',
  tr: 've veya bir bu su ile icin nasil ne nedir nerede neden mi mu de da ben olarak',
  id: 'dan atau yang di ke dari untuk dengan ini itu adalah bagaimana cara apa saya bisa dapat pada',
  ru: 'и в во на с со к по из у о об от для как что это или а но же ли я мы вы он она они мои при если можно где почему',
  uk: 'і та в у на з із до по від для як що це або але чи я ми ви при якщо можна де чому',
  el: 'ο η το οι τα του τησ των τον την και σε στο στη στην με για απο να πωσ τι που ειναι ενα μια μπορω',
  ar: 'في من على الى عن مع هل كيف كيفية ما ماذا لماذا اين هذا هذه او و ان التي الذي يمكن يمكنني',
  he: 'של את על עם אל איך מה למה איפה האם או זה זו אני אפשר כיצד',
}
