/*
 * All that the reader knows of human languages. To add one, write its block and name it in
 * LANGUAGES. Words are in lower case, with a space after each; lexicon.h says what each list means.
 * A word counts in every language, so it need not be repeated.
 */
#pragma once

// clang-format off

#define SYMBOLS \
    WORDS(RIGHT_ARROWS, "> → ⇒ ⟶ ⟹ ➜ ➔ ➡ ➝ ➞ ⇨ ⮕ ↦ ▶ ► » 》 👉 ") \
    WORDS(LEFT_ARROWS, "< ← ⇐ ⟵ ⟸ ⬅ ⇦ ◀ ◄ « 《 👈 ") \
    WORDS(POLES, "| ! │ ┃ ║ ") \
    WORDS(NOTHING, "none null nullptr nil nan inf infinity n/a undefined ? ") \
    WORDS(WEAK_START, "s b f o i ") \
    WORDS(WEAK_SPARE, "a h t m b i u v w x ") \
    WORDS(WEAK_GOAL, "t d e g f z ") \
    WORDS(WEAK_LEFT, "alpha i l ") \
    WORDS(WEAK_MIDDLE, "beta ii m c ") \
    WORDS(WEAK_RIGHT, "gamma iii r ") \
    WORDS(UNIT, "% ‰ ") \
    WORDS(ORDINAL, ". ") \
    WORDS(NO_NUMBER, "true false object nth ")

#define ENGLISH \
    WORDS(ANSWER, "answer ") \
    WORDS(CORRECTION, "wait oops actually instead redo retry restart attempt corrected correction " \
          "revised fixed wrong mistake error sorry ") \
    WORDS(CHECK, "check checking verify verifying verification explanation explained explain " \
          "example examples breakdown summary key read trace confirm ") \
    WORDS(PART, "disks discs phase stage part peg pegs state ") \
    WORDS(FROM, "from frm form off source src ") \
    WORDS(TO, "to onto into on towards toward target destination dest dst ") \
    WORDS(DISK, "disk disc ring plate dish piece block coin value ") \
    WORDS(NUMBER, "no nr num number n size width radius diameter weight id index label " \
                  "numbered ") \
    WORDS(STEP, "step turn ") \
    WORDS(ENDINGS, "st nd rd th ") \
    WORDS(PROMPT, "enter input type how many number height please sequence steps moves ") \
    WORDS(DISKS, "disks discs rings plates ") \
    WORDS(SUMMARY, "hanoi toh call calling called recursion " \
                   "recursive recurse entering leaving return returning solve solving " \
                   "solved solution subproblem subtower goal task total all done finished " \
                   "completed steps moves using via ") \
    WORDS(BANNER, "welcome pegs rods poles towers choose select press menu option quit exit ") \
    WORDS(TOTAL, "total count ") \
    WORDS(MOVES, "moves steps movements ") \
    WORDS(START, "source src sour start begin beg beginning origin initial init original ") \
    WORDS(SPARE, "spare helper help auxiliary auxillary auxilary auxilliary aux temp tmp " \
                 "temporary buffer intermediate inter extra middle mid medium transit work " \
                 "storage ") \
    WORDS(GOAL, "target destination dest dst des end goal final finish sink ") \
    WORDS(WEAK_START, "from first ") \
    WORDS(WEAK_SPARE, "via using by with other through ") \
    WORDS(WEAK_GOAL, "to last ") \
    WORDS(LEFT, "left first ") \
    WORDS(MIDDLE, "middle mid centre center central second ") \
    WORDS(RIGHT, "right third ") \
    WORDS(WEAK_LEFT, "one ") \
    WORDS(WEAK_MIDDLE, "two ") \
    WORDS(WEAK_RIGHT, "three last ") \
    WORDS(TITLE, "hanoi tower towers toh goal aim objective task problem puzzle target " \
                 "mission challenge job plan route stack pile whole entire everything " \
                 "all solve solving solved done finished finish complete completed " \
                 "success successfully end result summary overall title ") \
    WORDS(NOT_MOVES, "pegs rods poles towers time ms s sec secs seconds milliseconds " \
                "microseconds ns us elapsed calls depth bytes kb mb left remaining ") \
    WORDS(OF, "of with ") \
    WORDS(SOURCE_KEY, "old orig prev before current frompeg fromrod ") \
    WORDS(TARGET_KEY, "new next after tgt targ topeg torod ") \
    WORDS(POP, "pop pops popped popping ") \
    WORDS(PUSH, "push pushes pushed pushing append add ") \
    WORDS(MOVE, "move moves moved moving shift transfer carry take ") \
    WORDS(MEASURE, "depth level lvl layer height holds has contains remaining progress " \
                   "percent time elapsed cost calls frames ") \
    WORDS(UNIT, "left remaining percent ms sec seconds deep high ")

#define ARABIC \
    WORDS(FROM, "من ") \
    WORDS(TO, "إلى الى ") \
    WORDS(DISK, "قرص القرص ") \
    WORDS(TITLE, "هانوي برج الهدف تم ") \
    WORDS(MOVES, "الحركات حركات الخطوات ") \
    WORDS(NUMBER, "رقم ") \
    WORDS(MEASURE, "العمق عمق ")

#define BENGALI \
    WORDS(FROM_AFTER, "থেকে ")

#define CHINESE \
    WORDS(ANSWER, "答案 ") \
    WORDS(CORRECTION, "等等 不对 重新 错误 更正 ") \
    WORDS(CHECK, "验证 检查 解释 说明 ") \
    WORDS(FROM, "从 從 由 自 ") \
    WORDS(TO, "到 至 往 向 给 給 ") \
    WORDS(DISK, "盘 盘子 盤 盤子 碟 碟子 圆圈 圆环 金片 ") \
    WORDS(STEP, "步 次 ") \
    WORDS(PROMPT, "输入 輸入 多少 如下 步骤 步驟 ") \
    WORDS(SUMMARY, "递归 遞迴 调用 呼叫 借助 经过 汉诺 漢諾 河內 共 ") \
    WORDS(BANNER, "欢迎 歡迎 选择 選擇 ") \
    WORDS(TOTAL, "共 总 總 合计 次数 步数 ") \
    WORDS(START, "起始 起点 初始 源 ") \
    WORDS(SPARE, "辅助 輔助 中转 中间 过渡 临时 ") \
    WORDS(GOAL, "目标 目標 目的 终点 ") \
    WORDS(LEFT, "左 甲 ") \
    WORDS(MIDDLE, "中 乙 ") \
    WORDS(RIGHT, "右 丙 ") \
    WORDS(WEAK_LEFT, "一 ") \
    WORDS(WEAK_MIDDLE, "二 ") \
    WORDS(WEAK_RIGHT, "三 ") \
    WORDS(TITLE, "汉诺 漢諾 河內 目标 目標 任务 任務 问题 問題 完成 结束 結束 所有 全部 ") \
    WORDS(MOVES, "步 ") \
    WORDS(NOT_MOVES, "个 個 层 層 秒 毫秒 耗时 时间 用时 ") \
    WORDS(NUMBER, "编号 編號 大小 宽度 ") \
    WORDS(ORDINAL, "第 号 號 ") \
    WORDS(MOVE, "移动 移動 把 将 將 ") \
    WORDS(POP, "出栈 弹出 ") \
    WORDS(PUSH, "入栈 压入 ") \
    WORDS(MEASURE, "深度 层级 層級 高度 有 剩 剩余 剩餘 进度 進度 ")

#define CZECH_AND_CROATIAN \
    WORDS(FROM, "z ze od iz ") \
    WORDS(TO, "na do ") \
    WORDS(DISK, "kamen kámen kotouč ") \
    WORDS(STEP, "krok ") \
    WORDS(TITLE, "hanojské věže věž cíl úkol hotovo cilj gotovo ") \
    WORDS(MOVES, "tahů kroků poteza ") \
    WORDS(DISKS, "disků diskova ") \
    WORDS(MEASURE, "hloubka dubina ")

#define DUTCH \
    WORDS(FROM, "van ") \
    WORDS(TO, "naar ") \
    WORDS(DISK, "schijf ") \
    WORDS(STEP, "stap ") \
    WORDS(DISKS, "schijven ") \
    WORDS(START, "bron ") \
    WORDS(SPARE, "hulp ") \
    WORDS(GOAL, "doel ") \
    WORDS(MIDDLE, "midden ") \
    WORDS(TITLE, "toren torens doel opdracht klaar opgelost ") \
    WORDS(TOTAL, "totaal ") \
    WORDS(MOVES, "zetten stappen ") \
    WORDS(PROMPT, "aantal hoeveel ") \
    WORDS(NUMBER, "nummer grootte ") \
    WORDS(MOVE, "verplaats ") \
    WORDS(MEASURE, "diepte hoogte ")

#define FINNISH \
    WORDS(DISK, "levy kiekko ") \
    WORDS(TITLE, "hanoin torni tavoite valmis ") \
    WORDS(MOVES, "siirtoa siirtoja ")

#define FRENCH \
    WORDS(ANSWER, "réponse ") \
    WORDS(CORRECTION, "attendez erreur recommence recommençons ") \
    WORDS(CHECK, "vérification vérifions explication ") \
    WORDS(FROM, "de du depuis ") \
    WORDS(TO, "à au vers sur ") \
    WORDS(DISK, "disque anneau ") \
    WORDS(NUMBER, "numéro taille largeur rayon ") \
    WORDS(STEP, "étape etape ") \
    WORDS(ENDINGS, "er ère ème eme e ") \
    WORDS(PROMPT, "entrez combien ") \
    WORDS(DISKS, "disques anneaux ") \
    WORDS(MOVES, "mouvements coups ") \
    WORDS(START, "origine départ depart ") \
    WORDS(SPARE, "auxiliaire intermédiaire intermediaire ") \
    WORDS(GOAL, "arrivée arrivee ") \
    WORDS(LEFT, "gauche ") \
    WORDS(MIDDLE, "milieu ") \
    WORDS(RIGHT, "droite ") \
    WORDS(WEAK_LEFT, "un ") \
    WORDS(WEAK_MIDDLE, "deux ") \
    WORDS(WEAK_RIGHT, "trois ") \
    WORDS(TITLE, "hanoï tour tours but objectif tâche problème terminé fini fin résolu " \
                 "résultat tous ") \
    WORDS(MOVES, "déplacements étapes ") \
    WORDS(NOT_MOVES, "temps secondes appels ") \
    WORDS(PROMPT, "nombre ") \
    WORDS(OF, "de ") \
    WORDS(MOVE, "déplacer deplacer déplace ") \
    WORDS(POP, "dépiler depiler ") \
    WORDS(PUSH, "empiler ") \
    WORDS(MEASURE, "profondeur niveau hauteur reste contient ") \
    WORDS(UNIT, "restants ")

#define GERMAN \
    WORDS(ANSWER, "antwort ") \
    WORDS(CORRECTION, "moment falsch fehler korrigiert ") \
    WORDS(CHECK, "prüfung überprüfung probe erklärung ") \
    WORDS(FROM, "von vom ") \
    WORDS(TO, "nach zu zum zur auf ") \
    WORDS(DISK, "scheibe ") \
    WORDS(STEP, "schritt ") \
    WORDS(PROMPT, "eingeben anzahl ") \
    WORDS(DISKS, "scheiben ") \
    WORDS(MOVES, "züge schritte ") \
    WORDS(START, "quelle startstab startturm ") \
    WORDS(SPARE, "zwischen hilf hilfe hilfsstab hilfsturm ablage ") \
    WORDS(GOAL, "ziel zielstab zielturm ") \
    WORDS(LEFT, "links ") \
    WORDS(MIDDLE, "mitte ") \
    WORDS(RIGHT, "rechts ") \
    WORDS(WEAK_LEFT, "eins ") \
    WORDS(WEAK_MIDDLE, "zwei ") \
    WORDS(WEAK_RIGHT, "drei ") \
    WORDS(TITLE, "turm türme ziel aufgabe fertig gelöst geschafft ende ergebnis alle ") \
    WORDS(TOTAL, "insgesamt gesamt ") \
    WORDS(MOVES, "zügen schritten bewegungen ") \
    WORDS(NOT_MOVES, "zeit sekunden aufrufe ") \
    WORDS(NUMBER, "größe groesse breite ") \
    WORDS(OF, "der mit ") \
    WORDS(MOVE, "bewege verschiebe lege ") \
    WORDS(MEASURE, "tiefe rekursionstiefe ebene höhe hat noch ") \
    WORDS(UNIT, "übrig ")

#define GREEK \
    WORDS(FROM, "από ") \
    WORDS(TO, "στο στον στη προς ") \
    WORDS(DISK, "δίσκο δίσκος ") \
    WORDS(WEAK_LEFT, "α ") \
    WORDS(WEAK_MIDDLE, "β ") \
    WORDS(WEAK_RIGHT, "γ ") \
    WORDS(TITLE, "πύργος πύργοι ανόι στόχος τέλος ") \
    WORDS(MOVES, "κινήσεις ")

#define HEBREW \
    WORDS(FROM, "מ ") \
    WORDS(TO, "אל ") \
    WORDS(DISK, "דיסק ")

#define HINDI \
    WORDS(FROM_AFTER, "से ") \
    WORDS(DISK, "डिस्क ") \
    WORDS(TITLE, "हनोई लक्ष्य ") \
    WORDS(TOTAL, "कुल ")

#define HUNGARIAN \
    WORDS(DISK, "korong ") \
    WORDS(TITLE, "tornyai torony cél feladat kész ") \
    WORDS(MOVES, "lépések ")

#define INDONESIAN \
    WORDS(FROM, "dari ") \
    WORDS(TO, "ke ") \
    WORDS(DISK, "cakram piringan ") \
    WORDS(STEP, "langkah ") \
    WORDS(PROMPT, "masukkan ") \
    WORDS(START, "asal awal ") \
    WORDS(SPARE, "bantu bantuan ") \
    WORDS(GOAL, "tujuan akhir ") \
    WORDS(LEFT, "kiri ") \
    WORDS(MIDDLE, "tengah ") \
    WORDS(RIGHT, "kanan ") \
    WORDS(TITLE, "menara tujuan tugas selesai semua ") \
    WORDS(MOVES, "langkah gerakan ") \
    WORDS(PROMPT, "jumlah ") \
    WORDS(NUMBER, "nomor ukuran ") \
    WORDS(MOVE, "pindahkan pindah ") \
    WORDS(MEASURE, "kedalaman tinggi sisa ")

#define ITALIAN \
    WORDS(FROM, "da dal dalla dallo ") \
    WORDS(TO, "a al alla allo su verso ") \
    WORDS(DISK, "disco anello ") \
    WORDS(NUMBER, "numero dimensione larghezza ") \
    WORDS(STEP, "passo ") \
    WORDS(ENDINGS, "° ") \
    WORDS(PROMPT, "inserisci ") \
    WORDS(DISKS, "dischi ") \
    WORDS(MOVES, "mosse ") \
    WORDS(START, "sorgente partenza ") \
    WORDS(SPARE, "ausiliario appoggio ") \
    WORDS(GOAL, "destinazione arrivo ") \
    WORDS(LEFT, "sinistra ") \
    WORDS(RIGHT, "destra ") \
    WORDS(TITLE, "torre torri obiettivo compito fatto finito completato risolto " \
                 "risultato tutti ") \
    WORDS(TOTAL, "totale ") \
    WORDS(MOVES, "passi spostamenti ") \
    WORDS(NOT_MOVES, "tempo secondi ") \
    WORDS(OF, "di ") \
    WORDS(MOVE, "sposta muovi ") \
    WORDS(MEASURE, "profondità profondita livello altezza ")

#define JAPANESE \
    WORDS(FROM_AFTER, "から より ") \
    WORDS(TO, "へ に ") \
    WORDS(DISK, "ディスク ") \
    WORDS(STEP, "回 手 ") \
    WORDS(PROMPT, "入力 ") \
    WORDS(TOTAL, "合計 回数 ") \
    WORDS(TITLE, "ハノイ ゴール 目的 課題 完了 終了 ") \
    WORDS(MOVES, "手 回 ") \
    WORDS(NOT_MOVES, "枚 ") \
    WORDS(PROMPT, "枚数 ") \
    WORDS(ORDINAL, "番 ") \
    WORDS(MEASURE, "深さ 高さ 残り ")

#define KOREAN \
    WORDS(FROM_AFTER, "에서 부터 ") \
    WORDS(TO, "로 ") \
    WORDS(DISK, "원반 원판 디스크 ") \
    WORDS(STEP, "단계 ") \
    WORDS(ENDINGS, "으로 로 을 를 ") \
    WORDS(PROMPT, "입력 ") \
    WORDS(TOTAL, "총 횟수 ") \
    WORDS(START, "시작 출발 ") \
    WORDS(SPARE, "보조 경유 ") \
    WORDS(GOAL, "목표 도착 ") \
    WORDS(LEFT, "왼쪽 ") \
    WORDS(MIDDLE, "가운데 중앙 ") \
    WORDS(RIGHT, "오른쪽 ") \
    WORDS(TITLE, "하노이 목표 문제 완료 끝 ") \
    WORDS(NOT_MOVES, "개 ") \
    WORDS(PROMPT, "개수 ") \
    WORDS(ORDINAL, "번 ") \
    WORDS(MEASURE, "깊이 높이 ")

#define PERSIAN \
    WORDS(FROM, "از ") \
    WORDS(TO, "به ") \
    WORDS(DISK, "دیسک ") \
    WORDS(TITLE, "هانوی هدف پایان ")

#define POLISH \
    WORDS(FROM, "z ze od ") \
    WORDS(TO, "na do ") \
    WORDS(DISK, "krążek dysk ") \
    WORDS(STEP, "krok ") \
    WORDS(PROMPT, "podaj ") \
    WORDS(DISKS, "krążków ") \
    WORDS(MOVES, "ruchów ") \
    WORDS(TITLE, "wieża wieże cel zadanie gotowe koniec wynik ") \
    WORDS(MOVES, "ruchy ruchach kroków ") \
    WORDS(SUMMARY, "krążków ") \
    WORDS(TOTAL, "ruchów ") \
    WORDS(NUMBER, "numer rozmiar ") \
    WORDS(MOVE, "przenieś ") \
    WORDS(MEASURE, "głębokość poziom wysokość ")

#define PORTUGUESE \
    WORDS(ANSWER, "resposta ") \
    WORDS(CHECK, "verificação explicação ") \
    WORDS(FROM, "de da do ") \
    WORDS(TO, "para pra em ") \
    WORDS(DISK, "disco anel peça ") \
    WORDS(STEP, "passo ") \
    WORDS(ENDINGS, "º ª ") \
    WORDS(PROMPT, "digite informe ") \
    WORDS(SUMMARY, "hanói ") \
    WORDS(MOVES, "movimentos passos ") \
    WORDS(START, "origem inicial fonte ") \
    WORDS(SPARE, "auxiliar temporaria temporária temporario temporário trabalho ") \
    WORDS(GOAL, "destino ") \
    WORDS(LEFT, "esquerda ") \
    WORDS(MIDDLE, "meio ") \
    WORDS(RIGHT, "direita ") \
    WORDS(TITLE, "torres objetivo meta tarefa problema pronto concluído feito fim " \
                 "resolvido resultado todos ") \
    WORDS(MOVES, "jogadas ") \
    WORDS(NOT_MOVES, "segundos ") \
    WORDS(NUMBER, "tamanho largura ") \
    WORDS(MOVE, "mova mover ") \
    WORDS(POP, "desempilha ") \
    WORDS(PUSH, "empilha ") \
    WORDS(MEASURE, "profundidade nível altura tem ")

#define ROMANIAN \
    WORDS(FROM, "din ") \
    WORDS(TO, "la pe ") \
    WORDS(DISK, "discul ") \
    WORDS(TITLE, "turnul turnurile scop obiectiv gata ") \
    WORDS(MOVES, "mutări mutari ") \
    WORDS(DISKS, "discuri ")

#define RUSSIAN_AND_UKRAINIAN \
    WORDS(ANSWER, "ответ ") \
    WORDS(CORRECTION, "ошибка заново ") \
    WORDS(CHECK, "проверка проверим объяснение ") \
    WORDS(FROM, "из с со от з із від ") \
    WORDS(TO, "на в к до у ") \
    WORDS(DISK, "диск кольцо блин ") \
    WORDS(NUMBER, "номер размера размером размер ") \
    WORDS(STEP, "шаг ход крок ") \
    WORDS(ENDINGS, "-й -ый -ой -ий -е ") \
    WORDS(PROMPT, "введите ") \
    WORDS(DISKS, "дисков ") \
    WORDS(TOTAL, "всего итого ") \
    WORDS(MOVES, "ходов шагов хода шага ходы шаги перемещений ходів ") \
    WORDS(START, "исходный начальный источник ") \
    WORDS(SPARE, "вспомогательный промежуточный ") \
    WORDS(GOAL, "целевой конечный приемник ") \
    WORDS(LEFT, "левый ") \
    WORDS(MIDDLE, "средний ") \
    WORDS(RIGHT, "правый ") \
    WORDS(WEAK_LEFT, "а ") \
    WORDS(WEAK_MIDDLE, "б в ") \
    WORDS(WEAK_RIGHT, "в с ") \
    WORDS(TITLE, "ханойская ханойские башня башни башню цель задача готово решено " \
                 "конец итог все вежа мета ") \
    WORDS(NOT_MOVES, "диска время мс секунд ") \
    WORDS(PROMPT, "количество ") \
    WORDS(SOURCE_KEY, "откуда ") \
    WORDS(TARGET_KEY, "куда ") \
    WORDS(MOVE, "переместить переложить перенести ") \
    WORDS(MEASURE, "глубина уровень высота осталось глибина ")

#define SCANDINAVIAN \
    WORDS(FROM, "fra från ") \
    WORDS(TO, "til till på ") \
    WORDS(DISK, "skiva skive ") \
    WORDS(STEP, "steg ") \
    WORDS(TITLE, "torn tårn mål uppgift oppgave opgave klar klart ferdig færdig ") \
    WORDS(TOTAL, "totalt ") \
    WORDS(MOVES, "drag trekk ") \
    WORDS(MOVE, "flytta flytt flyt ") \
    WORDS(MEASURE, "djup dybde ")

#define SPANISH \
    WORDS(ANSWER, "respuesta ") \
    WORDS(CORRECTION, "espera corregida ") \
    WORDS(CHECK, "verificación comprobación explicación ") \
    WORDS(FROM, "de del desde ") \
    WORDS(TO, "a á al hacia hasta ") \
    WORDS(DISK, "disco ficha aro anillo pieza ") \
    WORDS(NUMBER, "número nº tamaño tamano ancho ") \
    WORDS(STEP, "paso ") \
    WORDS(PROMPT, "ingrese introduce introduzca ") \
    WORDS(DISKS, "discos ") \
    WORDS(MOVES, "movimientos pasos ") \
    WORDS(START, "origen inicio inicial fuente ") \
    WORDS(SPARE, "auxiliar temporal intermedio ") \
    WORDS(GOAL, "destino ") \
    WORDS(LEFT, "izquierda ") \
    WORDS(MIDDLE, "centro medio ") \
    WORDS(RIGHT, "derecha ") \
    WORDS(WEAK_LEFT, "uno ") \
    WORDS(WEAK_MIDDLE, "dos ") \
    WORDS(WEAK_RIGHT, "tres ") \
    WORDS(TITLE, "hanói tarea listo hecho terminado completado resuelto ") \
    WORDS(NOT_MOVES, "tiempo llamadas ") \
    WORDS(OF, "con ") \
    WORDS(MOVE, "mueve mueva ") \
    WORDS(POP, "desapilar ") \
    WORDS(PUSH, "apilar ") \
    WORDS(MEASURE, "profundidad nivel tiene quedan ") \
    WORDS(UNIT, "restantes ")

#define THAI \
    WORDS(FROM, "จาก ") \
    WORDS(TO, "ไป ") \
    WORDS(DISK, "จาน ") \
    WORDS(TITLE, "ฮานอย เป้าหมาย เสร็จ ")

#define TURKISH \
    WORDS(FROM_AFTER, "dan den tan ten ") \
    WORDS(DISK, "halka diski ") \
    WORDS(STEP, "adim ") \
    WORDS(ENDINGS, "'dan 'den 'tan 'ten 'ya 'ye 'a 'e 'i 'yi 'u 'ü ") \
    WORDS(PROMPT, "giriniz ") \
    WORDS(MOVES, "hamle ") \
    WORDS(START, "kaynak ") \
    WORDS(SPARE, "yardimci ") \
    WORDS(GOAL, "hedef ") \
    WORDS(LEFT, "sol ") \
    WORDS(MIDDLE, "orta ") \
    WORDS(RIGHT, "sağ ") \
    WORDS(TITLE, "kulesi kuleleri hedef amaç görev bitti tamamlandi ") \
    WORDS(TOTAL, "toplam ") \
    WORDS(MEASURE, "derinlik seviye ")

#define VIETNAMESE \
    WORDS(FROM, "từ tu ") \
    WORDS(TO, "sang đến den tới qua ") \
    WORDS(DISK, "đĩa dia ") \
    WORDS(NUMBER, "số so ") \
    WORDS(STEP, "bước ") \
    WORDS(PROMPT, "nhập ") \
    WORDS(START, "nguồn ") \
    WORDS(GOAL, "đích ") \
    WORDS(TITLE, "tháp tiêu xong hoàn ") \
    WORDS(TOTAL, "tổng ") \
    WORDS(MOVE, "chuyển ") \
    WORDS(MEASURE, "sâu ")

#define LANGUAGES \
    SYMBOLS ENGLISH ARABIC BENGALI CHINESE CZECH_AND_CROATIAN DUTCH FINNISH FRENCH GERMAN \
    GREEK HEBREW HINDI HUNGARIAN INDONESIAN ITALIAN JAPANESE KOREAN PERSIAN POLISH PORTUGUESE \
    ROMANIAN RUSSIAN_AND_UKRAINIAN SCANDINAVIAN SPANISH THAI TURKISH VIETNAMESE

// clang-format on
