"""The data files of the test maps. Sizes, speeds and rates are those measured in XTux."""

TABLE = "BASE\n. floor NOCLIP\n# wall ALLCLIP\n~ water GROUNDCLIP\nOBJECT\nx mark AICLIP\n"

PERSON = "class GOODIE, health 100, weapon DISC, sight 400, bleeder 1"
MONSTER = "class BADDIE, width 40, height 60, speed 100, accel 200"
SHOT = "class PROJECTILE, cliplevel ALLCLIP, width 20, height 20"
ITEM = "class ITEM, width 40, height 40, item_respawn_time 2"
POWERUPS = {
    "HALF_AMMO_USAGE": 30,
    "DOUBLE_FIRE_RATE": 29,
    "WOUND": 20,
    "RESISTANCE": 19,
    "FROZEN": 2,
    "INVISIBILITY": 5,
    "E": 4,
    "FIXED_WEAPON": 3,
}
SHOOTS = "class BULLET, damage 10, reload_time 500"

WEAPONS = {
    "DISC": "class PROJECTILE, projectile DISC, speed 300, damage 15, reload_time 600, "
    "obituary %s is 100% sliced by %s",
    "PISTOL": f"{SHOOTS}, max_length 300",
    "SHOTGUN": "class BULLET, ammo SHELL, number 10, damage 12, spread 8, max_length 220, "
    "reload_time 900, initial_ammo 20",
    "CHAINGUN": "class BULLET, ammo BULLET, damage 1, reload_time 120, initial_ammo 200",
    "BAZOOKA": "class PROJECTILE, projectile ROCKET, ammo ROCKET, speed 300, damage 25, "
    "explosion 80, splashdamage 90, reload_time 1400, initial_ammo 1",
    "RAILGUN": "class SLUG, entstop 0, damage 100, reload_time 1500, push_factor 90",
    "BEAM": "class BEAM, ammo CELL, ammo_usage 15, damage 200, max_length 180, initial_ammo 25",
    "XRAY": f"{SHOOTS}, wallstop 0, max_length 600",
    "FAN": "class PROJECTILE, projectile DISC, speed 300, number 6, spread 16, reload_time 9000",
    "DART": "class PROJECTILE, projectile DART, speed 90000, damage 7, reload_time 9000",
}
KINDS = {
    "HERO": f"{PERSON}, width 54, height 62, speed 160, accel 200, "
    "dying_frames 3, dying_framelen 250",
    "SAGE": f"{PERSON}, width 48, height 54, speed 160, accel 150",
    "OX": f"{PERSON}, width 48, height 62, speed 150, accel 125, health 120",
    "SPRINTER": f"{PERSON}, width 32, height 48, speed 220, accel 240",
    "GIANT": f"{PERSON}, width 54, height 600, speed 160, accel 200",
    "PACIFIST": "class GOODIE, health 100, width 54, height 62, speed 160, accel 200",
    "DUMMY": "class BADDIE, health 1000, width 40, height 60",
    "FRAIL": "class BADDIE, health 5, width 40, height 60, dying_frames 3, dying_framelen 300",
    "KEG": "class BADDIE, health 5, width 40, height 60, explosive 80",
    "BITER": f"{MONSTER}, health 100, sight 200, touchdamage 15",
    "NUZZLER": f"{MONSTER}, health 100, sight 200",
    "GUNNER": f"{MONSTER}, health 100, sight 500, weapon PISTOL",
    "RABBIT": "class NEUTRAL, health 5, width 24, height 24, speed 160, accel 200, sight 160",
    "STATUE": "class NEUTRAL, health 5, width 40, height 60",
    "DISC": f"{SHOT}, speed 400, weapon DISC",
    "DART": f"{SHOT}, speed 90000",
    "ROCKET": f"{SHOT}, speed 500, accel 80, ai SEEK, sight 200",
    "DECOY": "class PROJECTILE, health 5, width 28, height 32, speed 64",
    "SNACK": f"{ITEM}, item_value 15, item_pickup_str Tasty., item_announce_str %s ate 100%",
    "POISON": f"{ITEM}, item_value -60",
    "FEAST": f"{ITEM}, item_action FULLHEAL, item_respawn_time 0",
    "SHELLS": f"{ITEM}, item_action GIVEAMMO, item_ammo_type SHELL, item_value 10",
    "KEY": f"{ITEM}, item_action GIVEKEY",
    "RANDOM": f"{ITEM}, item_action POWERUP",
    **{f"{name}_BOX": f"{ITEM}, item_action GIVEWEAPON, item_weapon {name}" for name in WEAPONS},
    **{
        name: f"{ITEM}, item_action POWERUP, item_powerup {name}, item_value {seconds}, "
        f"item_pickup_str Got {name}"
        for name, seconds in POWERUPS.items()
    },
    "GATE": "class VIRTUAL, dying_frames 2, dying_framelen 150",
}


def blocks(settings):
    return "".join(
        f"[{name}]\n" + keys.replace(", ", "\n") + "\n" for name, keys in settings.items()
    )
