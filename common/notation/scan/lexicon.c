#include "notation/scan/lexicon.h"

const char lexicon_from[] =
    "from frm form off source src de del desde du depuis da do dal dalla dallo von vom van fra "
    "från "
    "z ze od iz din dari từ tu из с со от з із від από من از מ 从 從 由 自 จาก ";

const char lexicon_from_after[] = "から より 에서 부터 dan den tan ten से থেকে ";

const char lexicon_to[] =
    "to onto into on towards toward target destination dest dst a à á al au vers sur para pra "
    "hacia "
    "hasta em alla allo su verso nach zu zum zur auf naar til till på na do la pe ke sang đến den "
    "tới qua на в к до у στο στον στη προς إلى الى به אל 到 至 往 向 给 給 へ に 로 ไป ";

const char lexicon_right_arrows[] =
    "> → ⇒ ⟶ ⟹ ➜ ➔ ➡ ➝ ➞ ⇨ ⮕ ↦ ▶ ► » 》 👉 ";
const char lexicon_left_arrows[] = "< ← ⇐ ⟵ ⟸ ⬅ ⇦ ◀ ◄ « 《 👈 ";

const char lexicon_disk[] =
    "disk disc ring plate dish piece block coin value ficha kamen kámen блин 圆圈 disco disque "
    "anneau aro anillo anel anello pieza peça "
    "scheibe schijf skiva skive krążek dysk kotouč korong discul halka cakram piringan đĩa "
    "dia levy kiekko диск кольцо δίσκο δίσκος قرص القرص دیسک דיסק डिस्क 盘 盘子 盤 盤子 碟 碟子 "
    "圆环 "
    "金片 ディスク 원반 원판 디스크 จาน ";

const char lexicon_number[] = "no nr num number numero número numéro n nº size номер số so ";

const char lexicon_step[] = "step turn paso passo étape etape schritt stap steg krok adim langkah "
                            "bước шаг ход крок 步 次 回 手 단계 ";

const char lexicon_endings[] = "st nd rd th er ère ème eme e º ª ° -й -ый -ой -ий -е 으로 로 을 를 "
                               "'dan 'den 'tan 'ten 'ya 'ye "
                               "'a 'e 'i 'yi 'u 'ü ";

const char lexicon_numerals[] =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty ";

const char lexicon_prompt[] =
    "enter input type how many number height please sequence steps moves ingrese introduce "
    "introduzca digite informe entrez combien inserisci eingeben anzahl podaj masukkan nhập "
    "giriniz "
    "введите 输入 輸入 多少 如下 步骤 步驟 入力 입력 ";

const char lexicon_summary[] =
    "disks discs rings plates discos disques anneaux dischi scheiben schijven krążków дисков "
    "hanoi hanói toh call calling called recursion recursive recurse entering leaving return "
    "returning solve solving solved solution subproblem subtower goal task total all done finished "
    "completed steps moves using via 递归 遞迴 调用 呼叫 借助 经过 汉诺 漢諾 河內 共 ";

const char lexicon_banner[] =
    "welcome pegs rods poles towers choose select press menu option quit exit 欢迎 歡迎 选择 選擇 ";

const char lexicon_total[] =
    "total moves steps movements count movimientos movimentos pasos passos mouvements coups mosse "
    "züge schritte ruchów hamle ходов шагов всего 共 总 總 合计 次数 步数 合計 回数 총 횟수 ";

const char lexicon_poles[] = "| ! │ ┃ ║ ";

const char lexicon_nothing[] = "none null nullptr nil nan inf infinity n/a undefined ? ";

const struct lexicon_trio lexicon_roles = {
    .words =
        {
            "source src sour start begin beg beginning origin initial init original origem origen "
            "origine inicio inicial fuente fonte départ depart sorgente partenza quelle startstab "
            "startturm bron asal "
            "awal "
            "kaynak nguồn исходный начальный источник 起始 起点 初始 源 시작 출발 ",
            "spare helper help auxiliary auxillary auxilary auxilliary aux temp tmp temporary "
            "buffer "
            "intermediate inter extra middle mid medium transit work storage auxiliar auxiliaire "
            "ausiliario appoggio temporal temporaria temporária temporario temporário zwischen "
            "trabalho intermedio intermédiaire intermediaire hilf "
            "hilfe "
            "hilfsstab hilfsturm ablage hulp bantu bantuan yardimci вспомогательный промежуточный "
            "辅助 輔助 中转 中间 "
            "过渡 "
            "临时 보조 경유 ",
            "target destination dest dst des end goal final finish sink destino destinazione "
            "arrivée "
            "arrivee arrivo ziel zielstab zielturm doel tujuan akhir hedef đích целевой конечный "
            "приемник 目标 目標 "
            "目的 "
            "终点 목표 도착 ",
        },
    .weak =
        {
            "from first s b f o i ",
            "via using by with other through a h t m b i u v w x ",
            "to last t d e g f z ",
        },
};

const struct lexicon_trio lexicon_places = {
    .words =
        {
            "left first izquierda esquerda gauche sinistra links kiri sol левый 左 甲 왼쪽 ",
            "middle mid centre center central second centro medio meio milieu mitte midden tengah "
            "orta "
            "средний 中 乙 가운데 중앙 ",
            "right third derecha direita droite destra rechts kanan sağ правый 右 丙 오른쪽 ",
        },
    .weak =
        {
            "one uno un eins alpha i l а α 一 ",
            "two dos deux zwei beta ii m c б в β 二 ",
            "three tres trois drei gamma last iii r в с γ 三 ",
        },
};
