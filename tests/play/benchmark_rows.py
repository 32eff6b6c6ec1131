"""The figures of the benchmark scales, as the book prints them."""

MOVEMENT = """
-5 | 2 m | 5 feet; -4 | 3 m | 10 feet; -3 | 5 m | 15 feet; -2 | 6 m | 20 feet
-1 | 8 m | 25 feet; +0 | 10 m | 30 feet; +1 | 11 m | 35 feet; +2 | 12 m | 40 feet
+3 | 14 m | 45 feet; +4 | 15 m | 50 feet; +5 | 17 m | 55 feet; +6 | 18 m | 60 feet
+7 | 20 m | 65 feet; +8 | 21 m | 70 feet; +9 | 23 m | 75 feet; +10 | 24 m | 80 feet
+11 | 26 m | 85 feet; +12 | 27 m | 90 feet; +13 | 29 m | 95 feet; +14 | 30 m | 100 feet
+15 | 32 m | 105 feet; +16 | 33 m | 110 feet; +17 | 35 m | 115 feet; +18 | 36 m | 120 feet
+44 | 75 m | 250 feet; +84 | 135 m | 440 feet
"""
VEHICLES = """
+12 | 16 kph | 10 mph; +29 | 30 kph | 20 mph; +47 | 40 kph | 30 mph; +64 | 65 kph | 40 mph
+82 | 80 kph | 50 mph; +100 | 100 kph | 60 mph; +170 | 160 kph | 100 mph; +205 | 190 kph | 120 mph
+240 | 225 kph | 140 mph; +310 | 290 kph | 180 mph; +380 | 355 kph | 220 mph; +400 | 370 kph | 230 mph
+1,350 | 1,235 kph | 770 mph
"""
STRENGTH = """
-4 | 1 kg (2.5 lbs) | 5 kg (10 lbs); -3 | 3 kg (6 lbs) | 11 kg (25 lbs)
-2 | 5.5 kg (12 lbs) | 22 kg (50 lbs); -1 | 11 kg (25 lbs) | 45 kg (100 lbs)
+0 | 18 kg (40 lbs) | 70 kg (150 lbs); +1 | 25 kg (55 lbs) | 100 kg (225 lbs)
+2 | 40 kg (85 lbs) | 150 kg (340 lbs); +3 | 55 kg (125 lbs) | 230 kg (500 lbs)
+4 | 85 kg (190 lbs) | 340 kg (760 lbs); +5 | 130 kg (285 lbs) | 520 kg (1,140 lbs)
+6 | 190 kg (425 lbs) | 780 kg (1,700 lbs); +7 | 225 kg (500 lbs) | 1 ton
+8 | 450 kg (1,000 lbs) | 2 tons; +9 | 680 kg (1,500 lbs) | 3 tons
+10 | 1 ton | 4 tons; +11 | 1.5 tons | 6 tons
+12 | 2.25 tons | 9 tons; +13 | 3.25 tons | 13 tons
+14 | 5 tons | 20 tons; +15 | 7.5 tons | 30 tons
+16 | 11 tons | 45 tons; +17 | 16 tons | 65 tons
+18 | 25 tons | 100 tons; +19 | 37 tons | 150 tons
+20 | 55 tons | 222 tons; +21 | 85 tons | 340 tons
+22 | 125 tons | 500 tons; +23 | 190 tons | 760 tons
+24 | 300 tons | 1,200 tons; +25 | 425 tons | 1,700 tons
+26 | 625 tons | 2,500 tons; +27 | 950 tons | 3,800 tons
+28 | 1,400 tons | 5,700 tons; +29 | 2,100 tons | 8,650 tons
+30 | 3,200 tons | 13,000 tons; +31 | 4,700 tons | 19,000 tons
+32 | 7,500 tons | 30,000 tons; +33 | 11,000 tons | 44,000 tons
+34 | 16,000 tons | 65,000 tons; +35 | 25,000 tons | 100,000 tons
+36 | 37,500 tons | 150,000 tons; +37 | 56,000 tons | 225,000 tons
+38 | 85,000 tons | 340,000 tons; +39 | 125,000 tons | 500,000 tons
+40 | 190,000 tons | 760,000 tons; +41 | 275,000 tons | 1.1 million tons
+42 | 425,000 tons | 1.7 million tons; +43 | 625,000 tons | 2.5 million tons
+44 | 950,000 tons | 3.8 million tons
"""
FTL = """
+0 | 0.003; +1 | 0.5; +2 | 1; +3 | 1.5; +4 | 2; +5 | 2.5; +6 | 3
+7 | 3.5; +8 | 4; +9 | 4.5; +10 | 5; +17 | 8.5; +40 | 20; +1,275 | 2,550
+5,000 | 5,000; +5,000 | 10,000; +7,500 | 15,000; +10,000 | 20,000; +12,500 | 25,000
"""


def rows(scale):
    return [row.split(" | ") for line in scale.strip().splitlines() for row in line.split("; ")]
