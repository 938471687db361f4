<?xml version='1.1' encoding='UTF-8'?>
<project/>
